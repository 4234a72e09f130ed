#nullable enable
using System;

namespace Heft
{
    /// <summary>
    /// A whole player with its tuning and its context. It keeps the last two states, so that a frame can be
    /// drawn between them.
    /// </summary>
    public sealed class Player
    {
        private Tuning tuning;
        private PlayerState state, previous;

        /// <param name="world">Null is empty space.</param>
        /// <param name="feet">Where it stands.</param>
        /// <param name="yaw">Radians; 0 faces -Z, and more turns left.</param>
        /// <param name="tuning">The action preset if null.</param>
        /// <param name="seed">Drives recoil and shake.</param>
        public Player(World? world, Vec3 feet = default, float yaw = 0, Tuning? tuning = null, ulong seed = 1)
        {
            Context = new Context(world);
            this.tuning = tuning ?? Tuning.Preset(Preset.Action);
            this.tuning.Check();
            previous = state = PlayerState.Create(this.tuning, feet, yaw, seed);
        }

        /// <summary>Set the time step and the player's own body here.</summary>
        public Context Context { get; }

        /// <summary>Change it between any two steps.</summary>
        public ref Tuning Tuning => ref tuning;

        /// <summary>Plain data: a copy of it is a saved game.</summary>
        public ref PlayerState State => ref state;

        /// <summary>The events of the last <see cref="Step"/> or <see cref="Hurt"/>.</summary>
        public Span<Event> Events => Context.Events;

        public Activity Activities => (Activity)state.Activities();

        /// <summary>What the body is doing, for an <see cref="Animator"/> or for your own clips.</summary>
        public Motion Motion => state.Motion(tuning);

        /// <summary>Takes one tick, and returns its events.</summary>
        public Span<Event> Step(in PlayerInput input)
        {
            Context.ClearEvents();
            PlayerState before = state;
            try
            {
                state.Step(tuning, input, Context);
            }
            catch (HeftException refused) when (refused.Status == Status.ErrorDef)
            {
                tuning.Check(); // its message names the field
                throw;
            }
            previous = before;
            return Events;
        }

        /// <summary>Deals a blow between steps, and returns its events.</summary>
        public Span<Event> Hurt(Damage damage, Vec3 direction = default)
        {
            Context.ClearEvents();
            state.Hurt(tuning, damage, direction, Context);
            return Events;
        }

        public void Teleport(Vec3 feet, float yaw)
        {
            state.Teleport(feet, yaw);
            previous = state;
        }

        /// <summary>The camera for a frame between the last two steps.</summary>
        public View View(in ViewInput frame) => previous.View(state, tuning, frame, Context);

        public PlayerState Save() => state;

        public void Restore(in PlayerState saved) => previous = state = saved;
    }
}
