# A vertical short of five tips. It needs the voice extra, and fetches its voice when it is first rendered.
size: vertical
theme: comic
captions: {style: pill, words: 3}
narrator: {voice: en_US-john-medium}
actors:
  sam: {figure: hair, color: "#ff7a45", facing: forward}
scenes:
  - props:
      title: {type: text, text: 5 tips for better sleep, screen: top, font_size: 0.15}
    script:
      - narrator: {speak: "Tired all day? Here are five tips for better sleep."}
        title: {wiggle: {at_word: five}}
        sam: [{feel: tired}, yawn, {feel: surprised}]

  - transition: slide
    props:
      page: {type: column, members: [tip, clock], screen: top}
      tip: {type: text, text: "1. Same time, every night", font_size: 0.11}
      clock: {type: clock, size: 0.25}
    script:
      - narrator: {speak: "One. Go to bed at the same time, even at the weekend."}
        clock: [{show: draw}, {wiggle: {at_word: weekend}}]
        sam: [check_watch, nod]

  - transition: slide
    props:
      page: {type: column, members: [tip, no_coffee], screen: top}
      tip: {type: text, text: "2. No coffee after two", font_size: 0.11}
      no_coffee: {type: shape, kind: cross, size: 0.22}
      cup: {type: cup, held_by: sam}
    script:
      - narrator: {speak: "Two. Put that coffee down. It stays in you for hours."}
        no_coffee: {show: {effect: draw, at_word: down}}
        sam: [{feel: happy}, drink, {feel: embarrassed}]

  - transition: slide
    props:
      page: {type: column, members: [tip, countdown], screen: top}
      tip: {type: text, text: "3. Screens off", font_size: 0.11}
      countdown: {type: counter, value: 0, format: "{:.0f} min", text: before bed, font_size: 0.18}
      phone: {type: phone, held_by: sam}
    script:
      - narrator: {speak: "Three. Screens off, sixty minutes before bed."}
        countdown: {count_to: {value: 60, at_word: sixty}}
        sam: [selfie, {feel: sad}, drop]

  - transition: slide
    props:
      page: {type: column, members: [tip, heat], screen: top}
      tip: {type: text, text: "4. Keep it cool", font_size: 0.11}
      heat: {type: counter, value: 25, format: "{:.0f} °C", font_size: 0.22, color: "#e03a2e"}
    script:
      - narrator: {speak: "Four. Cool the room, to about eighteen degrees."}
        heat:
          together: [{count_to: {value: 18, at_word: about}}, {animate: {color: "#1f6fd0", at_word: about}}]
        sam: [{feel: tired}, wipe_brow, {feel: happy}, thumbs_up]

  - transition: slide
    props:
      page: {type: column, members: [tip, steps], screen: top}
      tip: {type: text, text: "5. Move by day", font_size: 0.11}
      steps: {type: counter, format: "{:,.0f}", text: steps, font_size: 0.18}
    script:
      - narrator: {speak: "Five. Move by day, so that your body wants the night."}
        steps: {count_to: {value: 8000, duration: 3}}
        sam: [{feel: happy}, {jog: {until: beat}}]

  - transition: iris
    theme: night
    props:
      recap:
        type: list
        screen: top
        font_size: 0.075
        bullet: tick
        text: Tonight
        items: [Same time, No late coffee, Screens off, A cool room, A walk by day]
    script:
      - narrator: {speak: "Try one tonight. Or all five. Sweet dreams."}
        recap: [next, {next: {count: 4, at_word: all}}]
        sam: [yawn, {feel: asleep}, {wait: 1.5}]
