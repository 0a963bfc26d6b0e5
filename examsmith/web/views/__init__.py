"""The functions that answer requests. Each module has `views`, a Flask blueprint, and is listed in `web/app.py`.

Students use `home`, `problem`, `solver` and `exams`, after `accounts` has signed them in. The `teacher` modules are
the teacher's pages, the `lti` modules serve an LMS, and `json_api` serves other programs.
"""
