// Where a person would touch next, to make the move. Null once it has been sent. `keys` are the values still to pick.
({ text, action, keys, revision }) => {
  const bar = document.getElementById("bar");
  if (revision !== null && (bar.dataset.revision !== revision || bar.ariaBusy === "true")) return null;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const keysOf = (element) => JSON.parse(element.dataset.keys ?? "[]");
  const reach = (element) => {
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = element.getBoundingClientRect();
    const shares = [0.5, 0.3, 0.7, 0.12, 0.88];
    const points = shares.flatMap((down) => shares.map((along) => [box.x + box.width * along, box.y + box.height * down]));
    // A touch on a piece passes on to the place where it stands.
    const place = element.matches(".hit, .mat-name") ? element.parentElement : element;
    const isOurs = (hit) => element.contains(hit) || (place.contains(hit) && hit.closest(".thing:not(.lit)"));
    return points.find((point) => isOurs(document.elementFromPoint(...point)));
  };
  const given = JSON.parse(bar.dataset.given ?? "[]");
  const at = keys.findIndex((key) => !given.includes(key));
  const wanted = at < 0 ? [] : keys.slice(at);
  const stepper = all(".stepper .primary").find(() => wanted[0]?.startsWith("number:"));
  const isTooLow = stepper && Number(keysOf(stepper)[0].slice(7)) < Number(wanted[0].slice(7));
  const ways = [
    [all("#choices [data-move]").filter((one) => one.dataset.move === text), []],
    [all('#choices [data-id="turn"]'), wanted],
    [all("#choices [data-action]").filter((one) => one.dataset.action === action), keys],
    [all("#felt .lit, #choices [data-keys]").filter((one) => keysOf(one).includes(wanted[0])), wanted.slice(1)],
    [all(`.stepper [aria-label="${isTooLow ? "More" : "Less"}"]`), wanted],
  ];
  for (const [elements, rest] of ways) {
    for (const element of elements) {
      const point = reach(element);
      if (point) return { x: point[0], y: point[1], keys: rest, revision: bar.dataset.revision };
    }
  }
  const isCovered = ways.some(([elements]) => elements.length);
  return { problem: `${wanted[0] ?? "its button"} is ${isCovered ? "covered" : "not offered"}. ${bar.innerText}` };
}
