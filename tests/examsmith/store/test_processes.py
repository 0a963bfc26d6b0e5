"""Real servers on one database."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import select

from examsmith.classroom import exams
from examsmith.store.tables import Answer, PracticeStep, StoredSeat
from tests.server import Server, Visitor
from tests.web import new_school

EXERCISE = "/p/pooling.easy.abcd"


def test_two_servers_share_a_class_and_an_acknowledged_answer_outlasts_a_kill(database):
    with Server(database) as first, Server(database) as second:
        ports = first.port, second.port
        [password] = re.findall(r"password (\S+)\. ", first.said + second.said)
        assert "http://127.0.0.1:" in first.said
        with new_school(database) as school, school.enrol().db() as db:
            exam = exams.create_exam(db, "questions: [{id: q, kind: pooling}]")
            exam.assigned = True
            db.commit()
            assert Visitor().sign_in(ports[0], "teacher", password).ask(ports[1], "/teacher/")[0] == 200
            her = Visitor().sign_in(ports[0], "001", school.secrets["001"])

            def double_click(path, **request):
                with ThreadPoolExecutor(4) as pool:
                    return list(pool.map(lambda port: her.ask(port, path, **request), ports * 2))

            assert her.ask(ports[1], EXERCISE)[0] == 200
            replies = double_click(f"{EXERCISE}/answer", data={"part": "output", "text": "99"})
            assert {json.loads(text)["parts"]["output"]["status"] for _, text in replies} == {"wrong"}
            [(_, paper)] = set(double_click("/exams/begin", form={"exam": exam.id, "attempt": 1}))
            assert her.ask(ports[0], f"{paper}/answers", data={"answers": {"q.output": "4711"}})[0] == 200
            assert her.ask(ports[0], f"{EXERCISE}/answer", data={"part": "output", "text": "4712"})[0] == 200
            first.process.kill()
            assert "4711" in her.ask(ports[1], paper)[1] and "4712" in her.ask(ports[1], EXERCISE)[1]
            second.process.kill()
            second.process.wait()
            assert db.scalars(select(PracticeStep.answer).order_by(PracticeStep.number)).all() == ["99", "4712"]
            assert db.scalars(select(Answer.text)).all() == ["4711"]
            assert len(db.scalars(select(StoredSeat)).all()) == 1
