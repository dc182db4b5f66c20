// Runs before the first paint of every page, so that a chosen theme never flashes the other.
const KEY = "skillvet-theme";
const root = document.documentElement;

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("#theme"))) return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  localStorage.setItem(KEY, root.dataset.theme);
});

const chosen = localStorage.getItem(KEY);
if (chosen) root.dataset.theme = chosen;
