# A whiteboard explainer of compound interest, a minute long. It needs the voice extra, and fetches its voice when it is
# first rendered.
theme: whiteboard
shadows: false
captions: {style: highlight, words: 7}
narrator: {voice: en_US-john-medium}
actors:
  ann: {color: "#1f6fd0"}
scenes:
  - actors: {ann: {at: -3, facing: forward}}
    props:
      title: {type: text, text: Compound interest, screen: top, font_size: 0.12}
      idea: {type: row, members: [coin, arrow, tree]}
      coin: {type: coin, size: 0.8}
      arrow: {type: arrow, size: 0.8}
      tree: {type: tree, size: 2}
    script:
      - narrator: {speak: "Here is how a little money grows into a lot, while you do nothing at all."}
        title: {show: draw}
        ann: [{feel: happy}, wave, {point_at: idea}]
        coin: {show: {effect: draw, at_word: little}}
        arrow: {show: {effect: draw, at_word: grows}}
        tree: {show: {effect: draw, at_word: lot}}

  - transition: wipe
    actors: {ann: {at: -3.3, facing: forward}}
    props:
      page: {type: column, members: [balance, years]}
      balance: {type: counter, value: 1000, format: "${:,.0f}", font_size: 0.7, color: "#1a8f4c"}
      years:
        type: list
        font_size: 0.27
        markup: true
        items:
          - "Year 1: 10% of $1,000 is [$100]{accent}"
          - "Year 2: 10% of $1,100 is [$110]{accent}"
          - "Year 3: 10% of $1,210 is [$121]{accent}"
    script:
      - narrator: {speak: "Say you save a thousand dollars, at ten percent a year."}
        balance: {show: {effect: draw, at_word: thousand}}
        ann: {explain: {until: beat}}
      - narrator: {speak: "The first year earns you a hundred."}
        years: next
        balance: {count_to: {value: 1100, at_word: hundred}}
        ann: {point_at: years.1}
      - narrator: {speak: "The second earns more, because that hundred now earns interest too."}
        years: next
        balance: {count_to: {value: 1210, at_word: more}}
        ann: [{point_at: years.2}, {feel: surprised}, idea]
      - narrator: {speak: "And the third earns more again."}
        years: next
        balance: [{count_to: {value: 1331, at_word: more}}, pulse]
        ann: [{feel: happy}, rub_hands]

  - transition: wipe
    actors: {ann: {at: -2.9}}
    props:
      sum: {type: formula, text: 'A = P\,(1 + r)^{\color{red}{t}}', font_size: 0.62}
      note: {type: text, text: Time does the work, font_size: 0.09, screen: top, color: "#d6342c"}
      pointer: {type: connector, from: note, to: sum, bend: -0.2, color: "#d6342c"}
    script:
      - narrator: {speak: "It all fits on one line. What you put in, times one plus the rate, once for every year."}
        ann: {draw: {target: sum, duration: 4}}
      - narrator: {speak: "Time sits in the exponent, and that changes everything."}
        note: {show: type}
        pointer: {show: {effect: draw, at_word: exponent}}
        ann: [{face: forward}, ta_da]

  - transition: slide
    actors: {ann: {at: -4.3}}
    props:
      growth:
        type: chart
        solid: true
        size: [6.4, 3.4]
        font_size: 0.22
        text: $1,000 at 10% a year
        format: "${:,.0f}"
        range: [0, 50000]
        data: {Today: 1000, 10 years: null, 20 years: null, 30 years: null, 40 years: null}
    script:
      - narrator: {speak: "After ten years it has more than doubled. After twenty, it is nearly seven thousand."}
        growth:
          - {set_data: {data: {10 years: 2594}, at_word: ten}}
          - {set_data: {data: {20 years: 6727}, at_word: twenty}}
        ann: {walk_to: growth.20 years}
      - narrator: {speak: "After thirty, seventeen thousand."}
        growth: {set_data: {data: {30 years: 17449}, at_word: thirty}}
        ann: [{look_at: growth.30 years}, {feel: surprised}]
      - narrator: {speak: "Now hold on tight. The last ten years earn more than the first thirty put together."}
        ann: [{climb: growth.30 years}, {walk_to: growth.40 years}]
      - narrator: {speak: "Forty-five thousand dollars, and you never added a cent."}
        growth: {set_data: {data: {40 years: 45259}, duration: 2}}
        ann: [{face: forward}, {feel: happy}, {cheer: {after: 1}}]

  - transition: iris
    actors: {ann: {at: -3.6, facing: forward}}
    props:
      ending: {type: row, members: [moral, tree]}
      moral: {type: text, text: Start early., font_size: 0.7}
      tree: {type: tree, size: 2, footprint: 0}
    script:
      - narrator: {speak: "So start early, and let time do the climbing."}
        moral: [{show: {effect: draw, duration: 1.2}}, {highlight: {duration: 2.5}}]
        tree: {show: {effect: draw, at_word: time}}
        ann: [{feel: happy}, {lean_on: moral}, {thumbs_up: {after: 1}}]
