import { readPreference, savePreference } from "../platform/storage/preferences.ts";

export const themes = ["auto", "light", "dark"] as const;
export type Theme = (typeof themes)[number];

export function savedTheme(): Theme {
  return themes.find((theme) => theme === readPreference("theme")) ?? "auto";
}

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
}

export function chooseTheme(name: string): void {
  const theme = themes.find((candidate) => candidate === name) ?? "auto";
  applyTheme(theme);
  savePreference("theme", theme);
}
