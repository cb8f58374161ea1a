// The page that an iframe shows. Its fragment holds the element's attributes.
import { find } from "../ui/dom.ts";
import { attributes } from "./attributes.ts";

function follow(): void {
  const settings = new URLSearchParams(location.hash.slice(1) || location.search);
  const element = find(document, "bandit-scope");
  for (const name of attributes) {
    const value = settings.get(name);
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

// A page on another origin hides its colour scheme from the frame, and most pages are light.
document.documentElement.style.colorScheme = frameElement
  ? getComputedStyle(frameElement).colorScheme
  : "light";

addEventListener("hashchange", follow);
follow();
