# Holds something between both palms, and leans back from it. The prop's own width sets how far `out` they are.
version: 2
loop: [0, 1]
keys:
  - {time: 0, lean: -3, nod: 3, hands: {at: [0.55, -0.6, 0.4], from: neck, palm: in, fingers: [1, -0.15], shape: spread}}
  - {time: 1, like: 0}
