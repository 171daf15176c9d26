// Search, filters, paging and copying. The page is whole without this, and print ignores all of it.
document.documentElement.classList.add("scripted"); // Before the lists are parsed, so that they are never laid out whole.

addEventListener("DOMContentLoaded", () => {
  const FIRST = 10, MORE = 100;
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const byId = (id) => document.getElementById(id);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const editor = globalThis.acquireVsCodeApi?.();
  const form = byId("filters");
  if (!form) return;

  const fields = all("[name]", form);
  const runs = all(".run"), notices = all("#clear, .filtered");
  const runOf = (item) => (item.dataset.run ? byId(item.dataset.run) : item);
  const lists = all(".list").map((root) => {
    const items = all(".item", root).map((item) => [item, runOf(item)]);
    return { root, items, shown: new Set(), limit: FIRST };
  });
  const index = [];
  let matching, terms, saving;

  function indexMore(count) {
    for (const run of runs.slice(index.length, index.length + count)) {
      const text = run.textContent + (byId(`decision-${run.id}`)?.textContent ?? "");
      index.push({ run, ...run.dataset, text: text.toLowerCase() });
    }
    return index;
  }

  // A slice at a time, so that neither opening the page nor the first key waits for it.
  function indexSoon() {
    if (indexMore(500).length < runs.length) setTimeout(indexSoon);
  }

  function equip(item) {
    if (item.querySelector(".copy")) return;
    for (const place of all(".place", item)) {
      if (editor) place.href = "#";
      place.after(make("button", { className: "copy", ariaLabel: `Copy ${place.textContent}` }));
    }
  }

  function unfoldMatches(item) {
    const lower = (nodes) => nodes.map((node) => node.textContent.toLowerCase()).join(" ");
    const inView = lower(all(":scope > :not(details)", item)), unseen = terms.filter((term) => !inView.includes(term));
    for (const details of all("details", item)) details.open = unseen.some((term) => lower([details]).includes(term));
  }

  // Only what comes into view or leaves it is touched, however many runs there are.
  function draw(list) {
    const found = list.items.filter(([, run]) => matching.has(run)).map(([item]) => item);
    const shown = new Set(found.slice(0, list.limit)), left = found.length - shown.size;
    for (const item of list.shown) if (!shown.has(item)) item.classList.remove("shown");
    const added = [...shown].filter((item) => !list.shown.has(item));
    for (const item of added) {
      equip(item);
      item.classList.add("shown");
    }
    if (terms.length) shown.forEach(unfoldMatches);
    list.shown = shown;
    list.root.classList.add("drawn");
    list.root.querySelector(".filtered").textContent = `The filters leave ${found.length || "none"} of these.`;
    const textContent = left > MORE ? `Show ${MORE} more of ${left}` : `Show ${left} more`;
    Object.assign(list.root.querySelector(".more"), { hidden: !left, textContent });
    return added;
  }

  function filter() {
    const chosen = fields.filter((field) => field.value.trim()).map((field) => [field.name, field.value]);
    const { search = "", rule, ...exact } = Object.fromEntries(chosen);
    const words = search.toLowerCase().split(/\s+/), wanted = Object.entries(exact);
    terms = [...words, rule].filter(Boolean);
    const fits = (entry) =>
      wanted.every(([name, value]) => entry[name] === value) &&
      (!rule || entry.rule.split(" ").includes(rule)) &&
      words.every((word) => entry.text.includes(word));
    matching = new Set(chosen.length ? indexMore(Infinity).filter(fits).map((entry) => entry.run) : runs);
    for (const list of lists) draw(Object.assign(list, { limit: FIRST }));
    const count = matching.size ? `${matching.size} of ${runs.length} runs match.` : "No run matches.";
    byId("matches").textContent = chosen.length ? count : "";
    for (const notice of notices) notice.hidden = !chosen.length;
    return String(new URLSearchParams(chosen));
  }

  function changed() {
    for (const item of all(".sought")) item.classList.remove("sought");
    const state = filter();
    clearTimeout(saving); // Browsers limit how often the address may change.
    saving = setTimeout(() => (editor ? editor.setState(state) : history.replaceState(null, "", `#${state}`)), 200);
  }

  function fill(state) {
    const values = new URLSearchParams(state);
    for (const field of fields) {
      field.value = values.get(field.name) ?? "";
      if (field.selectedIndex < 0) field.value = "";
    }
  }

  // A fragment is an anchor, or else the filters.
  function follow(fragment) {
    const target = byId(fragment);
    if (!target) {
      fill(fragment);
      return filter();
    }
    clearTimeout(saving);
    if (target.matches(".item")) {
      equip(target);
      target.classList.add("sought");
    }
    target.scrollIntoView();
  }

  async function copy(button) {
    const place = button.previousElementSibling;
    try {
      await navigator.clipboard.writeText(place.textContent);
    } catch {
      getSelection().selectAllChildren(place); // Plain HTTP has no clipboard API.
      if (!document.execCommand("copy")) return;
    }
    byId("said").textContent = `Copied ${place.textContent}`;
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), 1500);
  }

  addEventListener("click", (event) => {
    const target = event.target.closest("a, button");
    if (!target) return;
    if (target.matches(".copy")) {
      copy(target);
    } else if (target.matches(".more")) {
      const list = lists.find(({ root }) => root.contains(target));
      list.limit += MORE;
      draw(list)[0].querySelector("a[href], button").focus();
    } else if (target.matches("#clear, [data-filter]")) {
      event.preventDefault();
      fill(target.dataset.filter);
      changed();
      form.scrollIntoView({ block: "nearest" });
      byId(target.dataset.filter ? "clear" : "search").focus();
    } else if (editor && target.matches(".place")) {
      event.preventDefault();
      event.stopPropagation();
      editor.postMessage({ type: "open", path: target.dataset.path, line: Number(target.dataset.line) });
    } else if (editor && target.matches("[href^='#']")) {
      follow(target.getAttribute("href").slice(1)); // A webview's address never changes.
    }
  }, true);
  form.addEventListener("input", changed);
  addEventListener("hashchange", () => follow(location.hash.slice(1)));

  // For browsers that cannot unfold by style alone.
  addEventListener("beforeprint", () => {
    const folded = all("details:not([open])");
    for (const details of folded) details.open = true;
    addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
  });

  for (const link of all("[data-filter]")) link.href = `#${link.dataset.filter}`;
  filter();
  follow(editor?.getState() ?? location.hash.slice(1));
  setTimeout(indexSoon);
});
