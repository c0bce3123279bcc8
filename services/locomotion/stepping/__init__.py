"""What every gait's steps are planned with.

`senses` reads the surroundings, `goals` says how far there is to go, and `footfalls` places a foot. `stands` plans the
steps that bring an actor to a stand.
"""
