#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Heft
{
    /// <summary>A row of the tuning table. Angles are in degrees.</summary>
    public sealed class TuningField
    {
        internal unsafe TuningField(NativeSection* section, NativeField* field)
        {
            Name = $"{Library.Text(section->Name)}.{Library.Text(field->Name)}";
            (Unit, Meaning) = (Library.Text(field->Unit), Library.Text(field->Meaning));
            (Kind, Minimum, Maximum) = (field->Kind, field->Minimum, field->Maximum);
        }

        /// <summary>Such as "motor.run_speed".</summary>
        public string Name { get; }
        public string Unit { get; }
        public string Meaning { get; }
        public FieldKind Kind { get; }
        public double Minimum { get; }
        public double Maximum { get; }
    }

    public unsafe partial struct Tuning
    {
        /// <summary>A field by a name such as "motor.run_speed", with angles in degrees.</summary>
        public double this[string name]
        {
            readonly get
            {
                double value;
                fixed (Tuning* self = &this)
                fixed (byte* text = NameForC(name))
                {
                    Library.Check(Native.heft_tuning_get(self, text, &value), name);
                }
                return value;
            }
            set
            {
                fixed (Tuning* self = &this)
                fixed (byte* text = NameForC(name))
                {
                    Library.Check(Native.heft_tuning_set(self, text, value), name);
                }
            }
        }

        /// <summary>Every field, for an inspector or a console.</summary>
        public static IReadOnlyList<TuningField> Fields()
        {
            Library.Require();
            var fields = new List<TuningField>();
            NativeSection* section;
            for (uint i = 0; (section = Native.heft_tuning_section(i, null)) != null; i++)
            {
                for (uint k = 0; k < section->FieldCount; k++)
                {
                    fields.Add(new TuningField(section, section->Fields + k));
                }
            }
            return fields;
        }

        /// <summary>Throws if a field is out of its range, and names it.</summary>
        public readonly void Check()
        {
            Library.Require();
            NativeSection* section = null;
            NativeField* field = null;
            fixed (Tuning* self = &this)
            {
                Status status = Native.heft_tuning_check(self, &section, &field);
                Library.Check(status, field == null ? null : new TuningField(section, field).Name);
            }
        }

        private static byte[] NameForC(string name)
        {
            Library.Require();
            return Encoding.UTF8.GetBytes(name.Replace('\0', ' ') + '\0');
        }
    }

    public partial struct AbilitySet
    {
        /// <summary>Adds an ability, and returns its activity for the masks of other rules.</summary>
        public Activity Add(in Ability ability)
        {
            if (Count >= Items.Length)
            {
                throw new InvalidOperationException($"A set holds {Items.Length} abilities.");
            }
            Items[(int)Count] = ability;
            return Library.OwnActivity((int)Count++);
        }
    }
}
