"""Exams that are sat inside an LMS's own quiz: the question bank goes out as a file, and the answers come back.

`exporting` is the way in. Each question of the exam becomes a pool of variants, from which the LMS draws one for
each student (`pools`, `choosing_variants`). A variant is asked as blanks that the LMS can mark (`forms`), or else as
one box of text (`text_answers`). There is a writer for each format: `moodle`, `qti12` (Canvas), `qti21` and
`chaoxing`, helped by the modules whose names begin with `moodle_` and `qti_`.

`downloads` reads the students' responses back. For exams that an LMS opens on our own server, see `examsmith.lti`.
"""
