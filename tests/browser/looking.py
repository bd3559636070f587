"""Measures what a person would see."""

import html
import re
import subprocess
import unicodedata
from types import SimpleNamespace

# The visible text within an element, boards included, with its size on the screen and its box.
TEXTS = """(root) => {
    const found = [];
    const visit = (node) => {
        if (node instanceof Element) {
            if (node.matches(".katex-mathml, mjx-assistive-mml, .spoken")) return;
            // These are set small by design.
            if (node.matches(".msupsub, mjx-script, .op-limits, .vlist-s, sub, sup")) return;
            if (node.checkVisibility()) [...(node.shadowRoot ?? node).childNodes].forEach(visit);
        } else if (node instanceof Text && node.data.trim() && node.parentElement) {
            const [range, parent] = [new Range(), node.parentElement];
            range.selectNode(node);
            const { left, right, top, bottom, width } = range.getBoundingClientRect();
            const room = root.matches(".nimlab-room") ? root : root.closest(".nimlab-room");
            // WebKit's getScreenCTM leaves out the transforms of CSS.
            const svg = parent.ownerSVGElement;
            const outer = svg && svg.getBoundingClientRect().width / svg.clientWidth;
            const scale = svg ? parent.getCTM().a * outer
                : room ? new DOMMatrix(getComputedStyle(room).transform).a : 1;
            const size = parseFloat(getComputedStyle(parent).fontSize) * scale;
            // As in an image, the labels shrink with a picture that would not fit.
            if (svg && parent.getCTM().a < 0.99) return;
            const isHeading = parent.closest("h2, h3, h4, .nimlab-heading") !== null;
            if (width > 0) found.push({ text: node.data, isHeading, size, left, right, top, bottom });
        }
    };
    visit(root);
    return found;
}"""

FRAME = f"""() => {{
    const room = document.querySelector(".nimlab-room");
    const texts = ({TEXTS})(room);
    const {{ right, bottom }} = room.getBoundingClientRect();
    const pictures = [...room.querySelectorAll("img")].map((own) => own.getBoundingClientRect());
    const boxes = [...texts, ...pictures];
    const smallest = texts.reduce((a, b) => (a.size <= b.size ? a : b), {{ size: 99 }});
    const seen = texts.filter((text) => text.top >= 0 && text.bottom <= bottom + 1);
    return {{
        at: document.querySelector(".nimlab-bar [role=status]").textContent,
        scrolled: room.scrollTop,
        stage: [Math.round(right), Math.round(bottom)],
        smallest: [smallest.size, smallest.text],
        wide: boxes.some((box) => box.right > right + 1),
        tall: boxes.some((box) => box.bottom > bottom + 1),
        endsInHeading: texts.at(-1)?.isHeading && pictures.every((own) => own.bottom < texts.at(-1).bottom),
        text: seen.map(({{ text }}) => text).join(" "),
    }};
}}"""


def frame(page):
    return page.evaluate(FRAME)


def click_through(page):
    """Presses a clicker's button until nothing changes, and gives what each press showed."""
    page.locator(".nimlab-bar").wait_for()
    last = None
    while (now := frame(page)) != last:
        yield (last := now)
        page.keyboard.press("PageDown")


def advance_to(page, target):
    for _ in click_through(page):
        if target.is_visible():
            return
    raise AssertionError("the slides ended first")


def printed(page):
    """Prints the page, and gives each sheet's size and its words with their boxes, in points."""
    pdf = page.pdf(prefer_css_page_size=True)
    boxes = subprocess.run(
        ["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True, check=True
    )
    sheets = re.findall(
        r'<page width="(.*?)" height="(.*?)">(.*?)</page>',
        unicodedata.normalize("NFKC", boxes.stdout.decode()),
        re.DOTALL,
    )
    word = r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>'
    return [
        SimpleNamespace(
            width=float(width),
            height=float(height),
            text=" ".join(html.unescape(found[4]) for found in re.findall(word, words)),
            right=max((float(found[2]) for found in re.findall(word, words)), default=0),
        )
        for width, height, words in sheets
    ]
