# The fifteen moods, a figure to each. After two seconds all overact.
size: [2160, 400]
duration: 3
background: "#1f2535"
camera: {fixed: [-7.5, 7.9]}
actors:
  neutral:
    {at: -7, figure: stick, color: "#f2b84b", facing: forward, label: neutral,
     do: [{feel: neutral}, {wait: 2}, {feel: {mood: neutral, strength: 2}}]}
  happy:
    {at: -6, figure: skirt, color: "#e0527a", facing: forward, label: happy,
     do: [{feel: happy}, {wait: 2}, {feel: {mood: happy, strength: 2}}]}
  sad:
    {at: -5, figure: hair, color: "#2a9d8f", facing: forward, label: sad,
     do: [{feel: sad}, {wait: 2}, {feel: {mood: sad, strength: 2}}]}
  angry:
    {at: -4, figure: hat, color: "#4a7bc8", facing: forward, label: angry,
     do: [{feel: angry}, {wait: 2}, {feel: {mood: angry, strength: 2}}]}
  surprised:
    {at: -3, figure: stick, color: "#5fc9a8", facing: forward, label: surprised,
     do: [{feel: surprised}, {wait: 2}, {feel: {mood: surprised, strength: 2}}]}
  scared:
    {at: -2, figure: cat, color: "#f08c3a", facing: forward, label: scared,
     do: [{feel: scared}, {wait: 2}, {feel: {mood: scared, strength: 2}}]}
  confused:
    {at: -1, figure: robot, color: "#8a7be0", facing: forward, label: confused,
     do: [{feel: confused}, {wait: 2}, {feel: {mood: confused, strength: 2}}]}
  tired:
    {at: 0, figure: heavy, color: "#d9603b", facing: forward, label: tired,
     do: [{feel: tired}, {wait: 2}, {feel: {mood: tired, strength: 2}}]}
  proud:
    {at: 1, figure: wizard, color: "#5468c9", facing: forward, label: proud,
     do: [{feel: proud}, {wait: 2}, {feel: {mood: proud, strength: 2}}]}
  disgusted:
    {at: 2, figure: suit, color: "#7a8fb8", facing: forward, label: disgusted,
     do: [{feel: disgusted}, {wait: 2}, {feel: {mood: disgusted, strength: 2}}]}
  bored:
    {at: 3, figure: teenager, color: "#c9a23f", facing: forward, label: bored,
     do: [{feel: bored}, {wait: 2}, {feel: {mood: bored, strength: 2}}]}
  smug:
    {at: 4, figure: builder, color: "#f08c3a", facing: forward, label: smug,
     do: [{feel: smug}, {wait: 2}, {feel: {mood: smug, strength: 2}}]}
  in_love:
    {at: 5, figure: stick, color: "#f6a6b8", facing: forward, label: in love,
     do: [{feel: in_love}, {wait: 2}, {feel: {mood: in_love, strength: 2}}]}
  embarrassed:
    {at: 6, figure: child, color: "#4a9bd8", facing: forward, label: embarrassed,
     do: [{feel: embarrassed}, {wait: 2}, {feel: {mood: embarrassed, strength: 2}}]}
  asleep:
    {at: 7, figure: old_man, color: "#8a9a5b", facing: forward, label: asleep,
     do: [{feel: asleep}, {wait: 2}, {feel: {mood: asleep, strength: 2}}]}
