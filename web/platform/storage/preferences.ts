// A browser may refuse storage. A preference is not work, so it then lasts for one visit.

type Preference = "theme" | "hints" | "shortcuts" | `last-${string}`;

export function readPreference(name: Preference): string | null {
  try {
    return localStorage.getItem(`banditscope:${name}`);
  } catch {
    return null;
  }
}

export function savePreference(name: Preference, value: string): void {
  try {
    localStorage.setItem(`banditscope:${name}`, value);
  } catch {
    return;
  }
}
