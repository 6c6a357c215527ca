"use strict";
// No model lives here. explorer/answers.py works out every answer, and this looks one up.
// Names are a user's text, so they enter the page as text nodes alone.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const sliders = () => [...byId("sliders").querySelectorAll("input")];
const chosen = (id, options) => options[byId(id).selectedIndex];
const chosenChain = () => chosen("chain", data.chains);
const nameOf = (scheme) => data.schemes[scheme].name;
const series = (schemes) => new Intl.ListFormat("en-GB").format(schemes.map(nameOf));
// What the chain's file has adds nothing to the command.
const usual = (options) => options.findIndex((option) => !option.words);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function offer(id, options) {
  const select = byId(id);
  select.replaceChildren(...options.map(({ value, said }) => element("option", { value }, said)));
  select.disabled = options.length < 2;
}

function showChain() {
  const chain = chosenChain();
  const level = byId("level").value;
  offer("kind", chain.kinds);
  offer("place", chain.places);
  offer("level", chain.levels);
  byId("sliders").replaceChildren(
    ...chain.assumptions.flatMap(({ key, steps }, at) => [
      element("label", { htmlFor: `assumption-${at}` }),
      element("input", { id: `assumption-${at}`, name: key, type: "range", min: 0, max: steps.length - 1 }),
    ]),
  );
  byId("assumptions").hidden = !chain.assumptions.length;
  byId("about").textContent = chain.about;
  fill("rules", chain.rules.map((cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)))));
  useOwnRules();
  // A level is the reader's demand, and holds from chain to chain.
  byId("level").selectedIndex = Math.max(chain.levels.findIndex((each) => each.words && each.value === level), 0);
}

function useOwnRules() {
  const chain = chosenChain();
  byId("place").selectedIndex = usual(chain.places);
  byId("level").selectedIndex = usual(chain.levels);
  sliders().forEach((slider, at) => (slider.value = usual(chain.assumptions[at].steps)));
}

function answerOn(host) {
  const chain = chosenChain();
  const design = byId("kind").selectedIndex * chain.places.length + byId("place").selectedIndex;
  const at = sliders().reduce((sum, slider) => sum * (Number(slider.max) + 1) + Number(slider.value), design);
  const texts = data.answers[host][byId("chain").selectedIndex][at].map((number) => data.texts[number]);
  const [[today], rates, shares, fees, limits, remarks, ...rankings] = texts.map((text) => text.split("|"));
  const lists = rankings[byId("level").selectedIndex].map((list) => list.split(" ").filter(Boolean));
  const [order, leaders, [standard], contenders, places] = lists;
  return { today, rates, shares, fees, limits, remarks, order, leaders, standard, contenders, places };
}

function sentences(answer) {
  const { rates, shares, fees, standard, contenders } = answer;
  const [best, ...tied] = answer.leaders;
  const chain = chosenChain();
  const said = [];
  if (best) {
    const each = chain.isSharded ? " on each shard" : "";
    said.push(element("b", {}, `${nameOf(best)} carries most`), `: ${rates[best]} transactions a second${each}.`);
    if (shares[best]) {
      said.push(` That is ${shares[best]} of the ${answer.today} that ${chain.native} carries under these rules,`);
      said.push(` at ${fees[best]} times the fee.`);
    }
    if (tied.length) said.push(` ${series(tied)} ${tied.length > 1 ? "are" : "is"} too close to call.`);
    const limit = data.limits[answer.limits[best]];
    said.push(" The limit is ", element("b", {}, limit.label), `, which follows from ${limit.restsOn}.`);
  } else {
    said.push(element("b", {}, answer.places.length ? "No ranked scheme carries anything." : "Nothing can be ranked."));
  }
  if (standard) {
    const carried = shares[standard] ? `keeps ${shares[standard]}` : `carries ${rates[standard]}`;
    said.push(` The best final standard without state, ${nameOf(standard)}, ${carried}.`);
  }
  if (contenders.length) {
    const named = series(contenders.slice(0, 3)) + (contenders.length > 3 ? ", among others," : "");
    said.push(` By size, ${named} could carry ${best ? "more" : "most"}, but cannot be ranked without a time.`);
  }
  return said;
}

const number = (text) => element("td", { className: "number" }, text);
const againstToday = (text) => element("td", { className: "number today" }, text);
const magnitude = (text) => Number(text.replace(/[^\d.]/g, ""));

function fill(table, rows) {
  byId(table).tBodies[0].replaceChildren(...rows);
}

function showRanking(answer) {
  const longest = Math.max(magnitude(answer.today), magnitude(answer.rates[answer.leaders[0] ?? answer.order[0]] ?? ""));
  const rows = answer.order.map((scheme, at) => {
    const { id, name, colour } = data.schemes[scheme];
    const bar = element("div", {});
    bar.style.width = `${Math.min(magnitude(answer.rates[scheme]) / longest || 0, 1) * 100}%`;
    bar.style.background = colour;
    const remarks = answer.remarks[scheme] && ` (${answer.remarks[scheme]})`;
    const row = element(
      "tr",
      { className: answer.leaders.includes(scheme) ? "chosen" : "" },
      element("td", {}, answer.places[at] ?? ""),
      element("th", { scope: "row" }, name + remarks, element("div", { className: "bar" }, bar)),
      againstToday(answer.shares[scheme]),
      number(answer.rates[scheme]),
      againstToday(answer.fees[scheme] && `${answer.fees[scheme]}×`),
      element("td", {}, data.limits[answer.limits[scheme]].short),
    );
    row.dataset.scheme = id;
    return row;
  });
  fill("ranked", rows.slice(0, answer.places.length));
  fill("unranked", rows.slice(answer.places.length));
  byId("ranked").hidden = !answer.places.length;
  byId("others").hidden = rows.length === answer.places.length;
  byId("others").open ||= !answer.places.length;
}

function showHosts() {
  const rows = data.hosts.map((host, at) => {
    const { leaders, shares, rates, limits } = answerOn(at);
    const [best] = leaders;
    const ties = leaders.length > 1 ? " (tied)" : "";
    return element(
      "tr",
      { className: at === byId("host").selectedIndex ? "chosen" : "" },
      element("th", { scope: "row" }, host.said),
      element("td", {}, best ? nameOf(best) + ties : "none"),
      againstToday(best ? shares[best] : ""),
      number(best ? rates[best] : ""),
      element("td", {}, best ? data.limits[limits[best]].short : ""),
      element("td", {}, host.processor),
    );
  });
  fill("hosts", rows);
}

function nameInPlot(scheme) {
  for (const each of byId("plot").querySelectorAll("[id^=name-], [id^=line-]")) {
    each.classList.toggle("named", each.id.split("-")[1] === scheme);
  }
}

function showPlot(answer) {
  const sent = ["chain", "cache"].includes(byId("place").value) ? "chain" : "transaction";
  const drawn = byId(`plot-${byId("host").selectedIndex}-${sent}`);
  byId("speed").hidden = !drawn;
  byId("plot").replaceChildren(drawn?.content.cloneNode(true) ?? "");
  for (const point of byId("plot").querySelectorAll("[id^=point-]")) {
    const scheme = point.id.split("-")[1];
    point.classList.toggle("faint", !answer.order.includes(scheme));
    point.addEventListener("mouseenter", () => nameInPlot(scheme));
    point.addEventListener("mouseleave", () => nameInPlot(answer.leaders[0]));
  }
  nameInPlot(answer.leaders[0]);
}

function show() {
  const chain = chosenChain();
  const host = chosen("host", data.hosts);
  const steps = sliders().map((slider, at) => {
    const step = chain.assumptions[at].steps[slider.value];
    const [label] = slider.labels;
    label.textContent = step.said[0].toUpperCase() + step.said.slice(1);
    label.className = step.words ? "changed" : "";
    slider.setAttribute("aria-valuetext", step.said);
    return step;
  });
  const rules = [chosen("place", chain.places), chosen("level", chain.levels), ...steps];
  const words = [chain, chosen("kind", chain.kinds), ...rules, host].map((option) => option.words);
  // A line may end between two words, and not at a hyphen.
  const pieces = `pqsigbench headroom${words.join("")}`.split(/( )/);
  byId("command").replaceChildren(...pieces.map((each) => (each === " " ? each : element("span", {}, each))));
  document.body.classList.toggle("no-today", !chain.native);
  byId("times").textContent = host.about;
  byId("caveats").textContent = host.caveats;
  const answer = answerOn(byId("host").selectedIndex);
  byId("answer").replaceChildren(...sentences(answer));
  showRanking(answer);
  showPlot(answer);
  showHosts();
}

if (data.chains.length) {
  offer("chain", data.chains);
  offer("host", data.hosts);
  showChain();
  show();
  byId("choices").addEventListener("input", (event) => {
    if (event.target.id === "chain") showChain();
    show();
  });
  byId("back").addEventListener("click", () => {
    useOwnRules();
    show();
  });
} else {
  for (const id of ["choices", "result", "speed", "hosts"]) byId(id).hidden = true;
}
