// The pages of several PDF files, as one.

#import "drawing.typ": point

#let data = json("data.json")
#set document(title: data.title, keywords: "Cards by Rulewright", date: none)
#for (file, number, size) in data.pages {
  let (width, height) = point(size)
  page(width: width, height: height, margin: 0mm, place(image(file, page: number, width: width, height: height)))
}
