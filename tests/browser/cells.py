"""Edit and run a page's cells, as a reader does."""

from tests.browser.readers import one

RUN_EACH = """(async () => {
  const results = [];
  for (const program of %s) {
    let text = "";
    const result = await bookPython.run(program, { print: (more) => (text += more), report() {} });
    results.push({ text, ...result });
  }
  return results;
})()"""


def finish(reader, cell):
    """Wait until the cell has ended. Return its output."""
    reader.until(f"{one(f'{cell} .run-primary')}.ariaDisabled === 'false'")
    return reader.text(f"{cell} .run-output")


def run(reader, cell):
    reader.click(f"{cell} button", "Run")
    return finish(reader, cell)


def write(reader, cell, code):
    reader.click(f"{cell} button", "Edit")
    reader.until(one(f"{cell} .cm-content:focus") + " !== null")
    reader.press("Control+a")
    reader.type(code)
