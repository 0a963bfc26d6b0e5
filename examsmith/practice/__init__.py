"""Practice, for the terminal and the browser alike.

task = exercises.exercise(db, "fnn.medium.k3x9")    # .slug, .topic, .level, .problem; InputError if there is none
work = Session(db, user, task)                      # from examsmith.practice.sessions
work.answer("z1", "[1, 2]"); work.hint("z1"); work.reveal(); work.skip()
work.state.parts["z1"].verdict                      # safe to show: no key in it
exercises.another(db, user, task.slug)              # a fresh slug like it
choosing.next_exercise(db, user)                    # a slug chosen from her history
"""
