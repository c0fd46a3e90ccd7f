--!strict
-- Section V: Paint Pots.

local board = require("./board")
local knights = require("./knights")

setting { name = "Paint Gnomes", default = 1, min = 0, help = "A Paint Pot's price in Gnomes." }
setting { name = "Paint Notes", default = 2, min = 0, help = "A Paint Pot's price in Notes." }

local PAINT_NAMES = {}
for _, colour in board.PAINTS do
    PAINT_NAMES[`{colour} Paint`] = colour
end

words { name = "paint", values = board.PAINTS, aliases = PAINT_NAMES }
asset {
    name = "Paint Pot",
    called = { "Pot" },
    kinds = "paint",
    owners = { "knight" },
    fixed = true,
}

action {
    name = "buy a Paint Pot",
    clause = "V",
    help = "Buy paint in the colour of one of your Ribbons, for one Gnome or two Notes.",
    example = "I destroy two G Notes to create a Red Paint Pot.",
    says = { "@create Paint Pot" },
    by = "knight",
    payment = "optional",
    act = function(knight, said)
        knights.must_be_alive(knight)
        for _, lot: Lot in said.what do
            local colour = lot.kind or hold('it does not say which Colour; write "a Red Paint Pot"')
            check(
                count(knight, `{colour} Ribbon`) > 0,
                `{colour} paint takes a {colour} Ribbon, and {knight} has none`
            )
        end
        knights.buy(knight, said, "Paint")
    end,
}

local PLACE =
    "(<holder: square>|this [one]|that one|here|the Square (I am|I'm) [standing] (on|in|at)|the Square|the ground)"
local POT = "[my|a|one of my] [<value: colour>] (Paint|[Paint] (Pot|Pots))"

action {
    name = "paint",
    clause = "V",
    help = "Use up a Paint Pot to give its Colour to the Square that you are on.",
    example = "I paint my Square Red.",
    says = {
        "@flip Colour of square",
        `(paint|repaint|colour|color) {PLACE} [[in] <value: colour> [(with|using) [my|a] [Paint] Pot]]`,
        `(paint|repaint) {PLACE} <value: colour> (with|using) [my|a] <pot: colour> [Paint] Pot`,
        "(paint|repaint) [<value: colour>]",
        `(use|pour|empty|apply|spill) {POT} [(on|onto|over|to paint) {PLACE}]`,
        `use it to paint {PLACE} [<value: colour>]`,
        `(paint|repaint) {PLACE} (with|using) ({POT}|it)`,
        "(turn|make) <holder: square> <value: colour>",
        "flip [the] (Colour|Color) of <holder: square>",
    },
    by = "knight",
    payment = "optional",
    act = function(knight, said)
        local square = knight.Square
        knights.must_be_alive(knight)
        check((said.holder or square) == square, `{knight} can paint only the Square that e is on, {square}`)
        check(said.value ~= "White", "there is no White paint")
        local wanted = if said.value then `{said.value} Paint Pot` else "Paint Pot"
        local payment = said.payment
        check((said.pot or said.value) == said.value, `{said.pot} paint cannot make a Square {said.value}`)
        if not payment then
            check(count(knight, wanted) > 0, `{knight} has no {wanted}; e can buy one with a Gnome or Notes`)
        elseif said.value and #payment == 1 and payment[1].family == "Paint Pot" and not payment[1].asset then
            -- "a Paint Pot" is the one of the Colour named.
            payment[1].asset = wanted
        end
        local colour = pay(knight, payment, { [wanted] = 1 })[1].kind
        check(colour ~= square.Colour, `{square} is already {colour}`)
        square.Colour = colour
    end,
}

return {}
