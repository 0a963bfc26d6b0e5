"""Turns the students' answers and the markers' decisions into results.

Everything rests on an exam's *record* (`record`): a list of `entries`, one for each imported file or decision.

1. Files are read: `responses` for typed answers, `marks_sheet` for marks given on paper, and `review_book` for what a
   marker has decided. `student_rows` finds whose each row is. A regrade is described by `amendments`.
2. `editor` adds each entry to the record, and logs what it changes (`change_log`).
3. `scoring` works out the `results` from the record, with the help of `automatic_marks` and `copying`.
4. The results are shown: `gradebook` for the teacher, `review_queue` for markers, `feedback_sheet` for a student.
"""
