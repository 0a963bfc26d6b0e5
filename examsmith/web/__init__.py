"""The web app, on Flask. It has no rules of its own: those are in `classroom`, `practice` and `lti`.

`server` runs the app that `app` makes. Each request passes `access` (who may come in), reaches a function in
`views`, and leaves through `security_headers`. A view finds the database and the user in `context`, and makes its
page with `rendering` and templates/web/. `errors` words whatever goes wrong. The other modules hold what several
views share.
"""
