"""Take an installed `examsmith` command from the sample exam to its report and its web app, outside the checkout."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

with TemporaryDirectory() as scratch:
    exam = Path(scratch, "exam")

    def examsmith(line, stdin=""):
        return subprocess.check_output([sys.argv[1], *line.split()], input=stdin, cwd=scratch, encoding="utf-8")

    def table(name):
        with (exam / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    examsmith("generate -o exam --versions 6 --lang zh")
    assert len(list(exam.glob("*/P00?.pdf"))) == 24
    papers = json.loads((exam / "exam.json").read_bytes())["papers"]
    problems = [{**problem, "paper": paper["code"]} for paper in papers for problem in paper["problems"]]
    rows, totals = {row["paper"]: row for row in table("responses.csv")}, {}
    # Every sixth problem is left blank, so that the totals differ.
    for number, line in enumerate(examsmith("solve - --json", "\n".join(map(json.dumps, problems))).splitlines()):
        problem = json.loads(line)
        if number % 6:
            rows[problem["paper"]] |= {f"{problem['question']}.{part}": text for part, text in problem["key"].items()}
            totals[problem["paper"]] = totals.get(problem["paper"], 0) + sum(problem["parts"].values())
    with (exam / "responses.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows["P001"]))
        writer.writeheader()
        writer.writerows(rows.values())
    examsmith("grade exam exam/responses.csv")
    assert {row["student"]: float(row["total"]) for row in table("gradebook.csv")} == totals
    examsmith("report exam")

    command = [sys.argv[1], "serve", "--port", "0", "--database", "class.db"]
    with subprocess.Popen(command, cwd=scratch, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
            for path in ("", "static/site.js", "p/resolution.easy.abcd"):
                assert build_opener(ProxyHandler({})).open(address + path, timeout=60).read()
        finally:
            server.kill()
