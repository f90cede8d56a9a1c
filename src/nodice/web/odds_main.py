"""The process of one long calculation: a tab and its form in as JSON, and the page out."""

import json
import sys

from nodice.web.odds import page, read_work

if __name__ == "__main__":
    tab, typed = json.load(sys.stdin)
    sys.stdout.buffer.write(page(tab, typed, read_work(tab, typed)).encode())
