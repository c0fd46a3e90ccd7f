--!strict
contract {
    title = "Dice",
    interface = 1,
    summary = "Dice, coins and random picks that anyone can check.",
}

local lists = require("lib/lists")

local MOST_DICE, MOST_SIDES, MOST_OPTIONS = 20, 1000000, 100

local function tell_all(player: Holder, news: string)
    say(`{player} {news}.`)
    announce(`{player} {if #news > 60 then "has made a random pick" else news}`, `{player} {news}.`)
end

action {
    name = "roll",
    clause = "1",
    help = "Roll dice in public.",
    example = "I roll 2d6.",
    says = {
        "(roll|throw) [a|the|<count: number>] [<sides: number> sided] (die|dice)",
        "(roll|throw) [a] <dice: name>",
    },
    by = "player",
    act = function(player, said)
        local count, sides, bonus = said.count or 1, said.sides or 6, 0
        if said.dice then
            local written = said.dice:lower():gsub("^an? ", ""):gsub("%s", "")
            local number, faces, rest = written:match("^(%d*)d(%d+)([+-]?%d*)$")
            if not faces or rest ~= "" and not tonumber(rest) then
                hold(`"{said.dice}" is not a roll such as 2d6`)
            end
            count, sides, bonus = tonumber(number) or 1, tonumber(faces), tonumber(rest) or 0
        end
        check(count >= 1 and count <= MOST_DICE, `a roll is of 1 to {MOST_DICE} dice`)
        check(
            sides >= 2 and sides <= MOST_SIDES and math.abs(bonus) <= MOST_SIDES,
            "a die has from 2 to a million sides"
        )
        local faces, total = {}, bonus
        for place = 1, count do
            faces[place] = roll(sides)
            total += faces[place]
        end
        local dice = `{count}d{sides}{if bonus ~= 0 then string.format("%+d", bonus) else ""}`
        tell_all(
            player,
            `rolls {total} on {dice}{if count > 1 then ` ({table.concat(faces :: any, ", ")})` else ""}`
        )
    end,
}

action {
    name = "toss a coin",
    clause = "1",
    help = "Toss a coin in public.",
    example = "I toss a coin.",
    says = { "(toss|flip) a coin" },
    by = "player",
    act = function(player)
        tell_all(player, `tosses {draw("coin", { "heads", "tails" }).result}`)
    end,
}

action {
    name = "pick at random",
    clause = "2",
    help = "Have one of several things picked.",
    example = "I pick at random from Ada, Bo and Cy.",
    says = {
        "(pick|choose|select|draw) [one] (at random|randomly) (from|among|between|out of) <options: words>",
        "(pick|choose|select|draw) a random one (of|from) <options: words>",
    },
    by = "player",
    act = function(player, said)
        local options = lists.items(said.options)
        check(
            #options >= 2 and #options <= MOST_OPTIONS,
            `list from 2 to {MOST_OPTIONS} things, with commas between them`
        )
        tell_all(player, `picks {draw("pick", options).result} at random from {table.concat(options, ", ")}`)
    end,
}
