"use strict";

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Every state was computed by the notebook. They are listed with the last control turning fastest.
function showStates(box, { controls, states, reaches, pieces }) {
  const chosen = controls.map((control) => control.first);
  const view = element("div", { className: "view" });
  const draw = () => {
    const state = controls.reduce((at, control, which) => at * control.options.length + chosen[which], 0);
    view.innerHTML = states[state].map((piece) => pieces[piece]).join("");
    if (!reaches?.length) return;
    // The last slider ends where the other choices leave it nothing more to show.
    const last = labels.at(-1).querySelector("input");
    last.max = reaches[state] - 1;
    if (chosen.at(-1) >= reaches[state]) last.oninput();
  };
  const labels = controls.map(({ name, options, first, slider }, which) => {
    const shown = element("output", {}, slider ? options[first] : "");
    const input = slider
      ? element("input", { type: "range", max: options.length - 1 })
      : element("select", {}, ...options.map((words, value) => element("option", { value }, words)));
    input.value = first;
    input.ariaLabel = name;
    input.oninput = () => {
      chosen[which] = Number(input.value);
      shown.value = options[chosen[which]];
      draw();
    };
    return options.length > 1 ? element("label", {}, name, input, slider ? shown : "") : "";
  });
  box.replaceChildren(element("div", { className: "controls" }, ...labels), view);
  draw();
}

// A dialogue is a tree, whose nodes are named by the answers that lead to them.
function showAnswers(box, { style, people }) {
  const paths = people.map(() => "");
  const menu = element("select", { ariaLabel: "Person" }, ...people.map(({ name }, value) => element("option", { value }, name)));
  const [who, view] = [element("p", { className: "note" }), element("div", { ariaLive: "polite" })];
  const button = (words, change) =>
    element("button", { onclick: () => ((paths[menu.value] = change(paths[menu.value])), draw()) }, words);
  const [a, b] = ["a", "b"].map((answer) => button(`I prefer ${answer.toUpperCase()}`, (path) => path + answer));
  const [undo, again] = [button("Undo", (path) => path.slice(0, -1)), button("Start again", () => "")];
  const draw = () => {
    const node = people[menu.value].nodes[paths[menu.value]];
    who.textContent = `You are this person, and the model rejects you: ${people[menu.value].who}.`;
    view.innerHTML = style + node.html;
    a.disabled = b.disabled = node.done;
    undo.disabled = again.disabled = !paths[menu.value];
  };
  menu.oninput = draw;
  const row = (...children) => element("div", { className: "controls" }, ...children);
  box.replaceChildren(row(element("label", {}, "Person", menu)), who, row(a, b, undo, again), element("div", { className: "view" }, view));
  draw();
}

function showExplorer(id, explorer) {
  const box = document.getElementById(id);
  box.dataset.kind = explorer.kind;
  (explorer.kind === "answers" ? showAnswers : showStates)(box, explorer);
}

function search(query, list) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const count = (text) => words.map((word) => text.toLowerCase().split(word).length - 1);
  const hits = (words.length ? window.SECTIONS : [])
    .map(([address, title, heading, text]) => ({ address, title, heading, text, counts: count(`${title} ${heading} ${text}`) }))
    .filter(({ counts }) => counts.every(Boolean))
    .map((hit) => ({ ...hit, rank: Math.min(...hit.counts) + 10 * Math.min(...count(hit.heading || hit.title)) }))
    .sort((one, other) => other.rank - one.rank);
  const items = hits.slice(0, 20).map(({ address, title, heading, text }) => {
    const at = Math.max(0, text.toLowerCase().indexOf(words[0]) - 40);
    const link = element("a", { href: document.body.dataset.root + address }, heading ? `${title} › ${heading}` : title);
    return element("li", {}, link, element("br"), element("small", {}, `…${text.slice(at, at + 130)}…`));
  });
  list.replaceChildren(...(items.length || !words.length ? items : [element("li", {}, "No page has all these words.")]));
}

document.addEventListener("DOMContentLoaded", () => {
  const [input, list, pages] = ["input", ".found", ".pages"].map((part) => document.querySelector(`aside ${part}`));
  const wide = matchMedia("(min-width: 1000px)");
  (wide.onchange = () => (pages.open = wide.matches))();
  const here = pages.querySelector("[aria-current]");
  if (here && wide.matches) document.querySelector("aside").scrollTop = here.offsetTop - innerHeight * 0.8;
  let loaded;
  input.oninput = () => {
    const src = `${document.body.dataset.root}search.js`;
    loaded ??= new Promise((onload) => document.head.append(element("script", { src, onload })));
    loaded.then(() => search(input.value, list));
  };
});
