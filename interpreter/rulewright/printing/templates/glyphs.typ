// A page for each character.

#import "text.typ": serif

#set text(font: serif)
#for letter in json("data.json") { page(width: 40pt, height: 40pt, margin: 0pt, letter) }
