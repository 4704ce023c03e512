// Lists the texts that a reader cannot see whole: outside the page, a picture or their own box, or too small.
(function (smallest) {
  const found = [];
  const page = document.documentElement;
  const slack = 1.5; // boxes are rounded to pixels
  if (page.scrollWidth > page.clientWidth) {
    found.push(`the page is ${page.scrollWidth} px wide`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  // A space may hang over the end of a line.
  function boxOfWords(node) {
    const words = [...node.data.matchAll(/\S+/g)].map((word) => {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      return range.getBoundingClientRect();
    });
    const edge = (extreme, side) => extreme(...words.map((box) => box[side]));
    return {
      left: edge(Math.min, "left"), right: edge(Math.max, "right"),
      top: edge(Math.min, "top"), bottom: edge(Math.max, "bottom"),
    };
  }
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const holder = node.parentElement;
    if (!node.data.trim() || !holder.checkVisibility()) {
      continue;
    }
    const isDrawn = holder instanceof SVGElement;
    const text = isDrawn ? holder.getBoundingClientRect() : boxOfWords(node);
    const report = (why) => found.push(`“${node.data.trim().slice(0, 40)}” ${why}`);
    if (parseFloat(getComputedStyle(holder).fontSize) * (isDrawn ? holder.getScreenCTM().a : 1) < smallest) {
      report("is too small");
    }
    for (let around = holder.ownerSVGElement ?? holder; around; around = around.parentElement) {
      const style = getComputedStyle(around);
      const box = around.getBoundingClientRect();
      const isBeside = text.left < box.left - slack || text.right > box.right + slack;
      const isBeyond = text.top < box.top - slack || text.bottom > box.bottom + slack;
      if (style.display !== "inline" && (isBeside || (isBeyond && style.overflowY !== "visible"))) {
        report(`leaves its <${around.localName}>`);
        break;
      }
    }
  }
  return found;
})
