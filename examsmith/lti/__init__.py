"""LTI 1.3, by which an LMS such as Moodle or Canvas opens our exams and gets the marks back. LTI calls it a platform.

1. The server's teacher registers the platform once (`registering`, `keys`).
2. A course's instructor chooses problems, and students open them. Each visit is a signed launch (`launching`,
   `claims`, `tickets`), which leads to an exam on this server (`activities`). `roster` lists who has come.
3. The marks of finished attempts wait in the `outbox`, until the `sender` thread posts them (`passback`).

`connection`, `launching` and `passback` load pylti1p3, which is slow, so they are imported where they are used.
"""
