// What the server sends. session/serialising.py, session/legend.py and web/table.py make it.

/** @typedef {{number: number, tag: string, name: string}} Side */
/** @typedef {{name: string, count: number}} Good */
/**
 * @typedef {object} Counter
 * @property {string} name
 * @property {boolean} hidden
 * @property {unknown} value
 * @property {string} text
 * @property {Side | null} side
 * @property {Good[] | null} goods
 * @property {Piece[]} kinds The faces that its words name.
 * @property {boolean} on_board
 * @property {boolean} is_dice
 * @property {boolean} [is_filled_in]
 * @property {string | null} [colour] That of the piece that it names.
 * @property {number | null} out_of
 */
/**
 * @typedef {object} Face
 * @property {string} label
 * @property {string} [title]
 * @property {string} symbol
 * @property {string} ink
 * @property {string} colour
 * @property {string[]} cells The keys of those that it names.
 * @property {string} text
 * @property {Record<string, string | true>} fields
 * @property {string | null} values
 * @property {Record<string, number>} numbers
 * @property {Record<string, string>} captions
 * @property {Record<string, Good[]>} goods
 * @property {string} [picture] This and the emblem are put in by the page, from the scene's lists.
 * @property {string} [emblem]
 */
/** @typedef {{terrain: string, ink: string, symbol: string, feature: number}} TileEdge */
/**
 * @typedef {object} TileFeature
 * @property {string} name
 * @property {string} terrain
 * @property {string} ink
 * @property {string} symbol
 * @property {number[]} edges
 * @property {string[]} keys
 * @property {Counter[]} counters
 * @property {Zone[]} zones
 */
/** @typedef {{heading: string, sides: number, edges: TileEdge[], features: TileFeature[]}} Tile */
/**
 * @typedef {object} Piece
 * @property {string} type
 * @property {Face | null} face
 * @property {string} back
 * @property {boolean} face_up
 * @property {boolean} remembered
 * @property {string[]} told
 * @property {Side | null} side
 * @property {string[]} keys
 * @property {Counter[]} counters
 * @property {Zone[]} zones
 * @property {Tile | null} [tile]
 * @property {string[] | null} [shape]
 */
/** @typedef {{name: string, layout: string, ordered: boolean, pieces: Piece[]}} Zone */
/**
 * @typedef {object} Place
 * @property {string} name
 * @property {string[]} keys
 * @property {Record<string, string | true>} fields
 * @property {string[]} notes
 * @property {Counter[]} counters
 * @property {Zone[]} zones
 */
/** @typedef {[number, number]} Point */
/** @typedef {Place & {seat: number, player: string, side: Side, team: string | null, out: boolean}} Seat */
/** @typedef {{cells: [number, number], name: string | null, note: string, place?: Place | null}} Path */
/**
 * @typedef {object} Board
 * @property {string} name
 * @property {string} shape
 * @property {(Place & {point: Point | null})[]} cells
 * @property {Path[]} paths
 * @property {(Place & {point: Point})[]} [corners]
 * @property {(Place & {line: [Point, Point]})[]} [edges]
 * @property {boolean} [grows]
 * @property {Side | null} [side] Whose it is, if each player has one.
 * @property {boolean} [is_rivals]
 */
/** @typedef {{text: string, titled: string, key: string}} Value */
/** @typedef {{name: string, many: boolean, values: Value[]}} Choice */
/**
 * @typedef {object} Move
 * @property {string} text
 * @property {string} action
 * @property {Choice[]} choices
 * @property {string[]} notes
 * @property {{cell: string, tile: Tile} | null} [preview]
 */
/** @typedef {{moves: Move[], barred: string[]}} Decision */
/** @typedef {{action: string, reason: string}} Barred */
/** @typedef {{outcome: string, ending: string, winners: number[], scores: number[] | null, places: number[]}} Result */
/**
 * @typedef {object} Scene
 * @property {number} revision
 * @property {number | null} seat
 * @property {number | null} active
 * @property {string[]} facts
 * @property {number[]} thinking
 * @property {string | null} chosen
 * @property {string} phase
 * @property {number} turn
 * @property {string} prompt
 * @property {Place} middle
 * @property {Seat[]} seats
 * @property {Board[]} boards
 * @property {Place[]} words
 * @property {Record<string, string>} faces By label, the pictures of the faces that are in it.
 * @property {Record<string, string>} emblems
 * @property {Decision | null} decision
 * @property {Result | null} result
 */
/** @typedef {{kind: string, text: string, at: number, seat: number | null}} LogEvent */
/** @typedef {{note: string, at: number, rating?: number}} Note */
/** @typedef {{name: string, text?: string, cards: Record<string, number>}} Deck */
/** @typedef {{text: string, ready: Deck[], waiting_for: number[], picked: Deck | null}} Picking */
/**
 * While decks are being picked, an update has `picking` in place of the scene and all that follows it.
 * @typedef {object} Update
 * @property {number | null} seat
 * @property {string[]} players
 * @property {string[]} names
 * @property {Picking} [picking]
 * @property {Scene} scene
 * @property {{from: number, events: LogEvent[]}} log
 * @property {number} steps
 * @property {{seat: number, waiting_for: number[]} | null} undo
 * @property {boolean} can_undo
 * @property {Note[]} notes
 * @property {string} trouble
 * @property {boolean} has_rematch
 */
/**
 * @typedef {object} Component
 * @property {string} text
 * @property {string} form
 * @property {boolean} has_sides
 * @property {Record<string, string>} layouts
 * @property {string[]} headed The fields of text that stand after their headings.
 */
/** @typedef {{text: string, holds: string, seen_by: string, most: number | null, in_use: number, has_handle: boolean}} ZoneFacts */
/** @typedef {{name: string, type: string, words: string[]}} Sheet */
/**
 * @typedef {object} Legend
 * @property {string} name
 * @property {string} text
 * @property {string[]} house_rules
 * @property {Record<string, Component>} components
 * @property {Record<string, ZoneFacts>} zones
 * @property {Record<string, string>} counters
 * @property {Record<string, {layout: string}>} boards
 * @property {Sheet[]} sheets
 * @property {Record<string, string>} handles
 * @property {Record<string, string>} landings
 * @property {Record<string, string>} palette
 * @property {string[]} sides
 * @property {string} cloth
 * @property {string} back
 * @property {boolean} has_suits
 * @property {Record<string, string>} fields
 * @property {Record<string, string>} actions
 * @property {Record<string, string>} phases
 * @property {Record<string, string>} endings
 * @property {Record<"backs" | "boards" | "icons", Record<string, string>>} pictures
 */
/** @typedef {{text: string, place: string, line: number, clash: string[]}} Problem */

export {};
