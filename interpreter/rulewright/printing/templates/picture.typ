// One picture, to learn whether it can be read.

#image(json("data.json"), width: 1cm, height: 1cm)
