"""Check that an installed examsmith works outside the checkout, and so that the package holds all its files.

Give it the path of the `examsmith` command in a virtual environment. It prints, grades and reports on the sample exam,
and opens the web app. If the `scan` extra is installed, it scans a simulated class too.
"""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGES = ("examsmith", "generator", "graders", "problem_banks", "templates")

# A file that is not Python is installed only if package_data in setup.cfg names it.
[site_packages] = Path(sys.argv[1]).parents[1].glob("lib/python*/site-packages")
tracked = subprocess.check_output(["git", "ls-files", "-z", *PACKAGES], cwd=CHECKOUT, encoding="utf-8").split("\0")
missing = [name for name in tracked if not (site_packages / name).exists()]
assert not missing, f"not installed: {missing}"

with TemporaryDirectory() as scratch:
    exam = Path(scratch, "exam")

    def examsmith(line, stdin=""):
        return subprocess.check_output([sys.argv[1], *line.split()], input=stdin, cwd=scratch, encoding="utf-8")

    def read_table(name):
        with (exam / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    # Six each of the papers, keys, solutions and marking schemes.
    examsmith("generate -o exam --versions 6 --lang zh")
    assert len(list(exam.glob("*/P00?.pdf"))) == 24
    papers = json.loads((exam / "exam.json").read_bytes())["papers"]
    problems = [{**problem, "paper": paper["code"]} for paper in papers for problem in paper["problems"]]
    rows = {row["paper"]: row for row in read_table("responses.csv")}
    totals = Counter()
    solved = examsmith("solve - --json", "\n".join(map(json.dumps, problems)))
    # Every sixth problem is left blank, so that the totals differ.
    for number, line in enumerate(solved.splitlines()):
        problem = json.loads(line)
        if number % 6 != 0:
            rows[problem["paper"]] |= {f"{problem['question']}.{part}": text for part, text in problem["key"].items()}
            totals[problem["paper"]] += sum(problem["parts"].values())
    with (exam / "responses.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows["P001"]))
        writer.writeheader()
        writer.writerows(rows.values())
    examsmith("grade exam exam/responses.csv")
    assert {row["student"]: float(row["total"]) for row in read_table("gradebook.csv")} == totals
    examsmith("report exam")
    assert (exam / "report.html").is_file()

    if (site_packages / "onnxruntime").exists():
        examsmith("demo --students 1")
        assert ",accepted" in Path(scratch, "demo", "readings.csv").read_text("utf-8")

    command = [sys.argv[1], "serve", "--port", "0", "--database", "class.db"]
    with subprocess.Popen(command, cwd=scratch, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            announcement = next(line for line in server.stderr if "http://" in line)
            address = re.search(r"http://\S+", announcement)[0]
            browser = build_opener(ProxyHandler({}))
            for path in ("", "static/site.js", "p/resolution.easy.abcd"):
                assert browser.open(address + path, timeout=60).read()
        finally:
            server.kill()
