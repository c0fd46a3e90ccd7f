--!strict
-- Section X: the Winning Colour and the Medal.

local board = require("./board")
local knights = require("./knights")

local function squares_by_colour(): { [string]: number }
    local counts: { [string]: number } = {}
    for _, square in board.painted() do
        local colour = square.Colour
        counts[colour] = (counts[colour] or 0) + 1
    end
    return counts
end

local function winning_colour(): string?
    local counts, most, leader = squares_by_colour(), 0, nil :: string?
    for _, colour in board.PAINTS do
        local squares = counts[colour] or 0
        if squares > most then
            most, leader = squares, colour
        elseif squares == most then
            leader = nil
        end
    end
    return leader
end

switch { name = "Winning Colour", called = { "Winning Color" }, type = "colour", derived = winning_colour }

local MEDAL = "[the|a|its|The Grid's|the contest's] Medal [(of|from) The Grid]"

action {
    name = "award the Medal",
    clause = "X",
    help = "As Wizard, give The Grid's Medal to a Living Knight of the Winning Colour.",
    example = "I transfer the Medal to Ada.",
    says = {
        `(transfer|give|award|present|grant|hand|pass|send|gift) ({MEDAL} [over] to <to: person>|<to: person> {MEDAL})`,
        `cause The Grid to transfer {MEDAL} to <to: person>`,
    },
    act = function(wizard, said)
        knights.must_be_wizard(wizard, "transfer The Grid's Medal")
        check(
            count(this(), "Medal") > 0,
            "The Grid has no Medal; its contestmaster creates one without 2 objections"
        )
        local winner = said.to
        check(is(winner, "knight"), `{winner} is not a Knight of the Grid`)
        local colour = winning_colour() or fail("there is no Winning Colour, since none has the most Squares")
        check(winner.HP > 0, `{winner} is Dead`)
        check(winner.Colour == colour, `the Winning Colour is {colour}, and {winner}'s is {winner.Colour}`)
        for _, rival in members("knight") do
            if rival.Colour == colour and rival.HP > winner.HP then
                note(`The Wizard SHALL prefer {rival}, who is also {colour} and has more HP than {winner}.`)
            end
        end
        call("contests.present_medal", winner)
    end,
}

return {}
