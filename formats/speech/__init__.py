"""What is said.

`subtitles` writes SRT and VTT, and reads them as `cues`, less the repeats of `rolling_captions`. `phrases` cuts a line
for captions, and `voice_files` finds the files that a voice's name stands for. `phonemes` times a line's sounds, by
`spelling` if it has no voice; `lips` moves a mouth to them, and `stress` finds the words that the speaker leans on.
`speaking` puts those two on a face.
"""
