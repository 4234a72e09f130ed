// The page's elements, and its one line of news.

const MESSAGE_TIME = 9000; // ms

let timer = 0;

export function element<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export function tell(text: string): void {
  const message = element("message");
  message.textContent = text;
  message.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (message.hidden = true), MESSAGE_TIME);
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
