--!strict
contract {
    title = "Dice",
    interface = 1,
    summary = "Dice, coins and random picks that anyone can check.",
}

local lists = require("lib/lists")
local seated = require("lib/seated")

local MOST_DICE, MOST_SIDES, MOST_OPTIONS = 20, 1000000, 100

local function tell_all(player: Holder, news: string)
    say(`{player} {news}.`)
    announce(`{player} {if #news > 60 then "has made a random pick" else news}`, `{player} {news}.`)
end

local SIDES: { [string]: string } =
    { four = "4", six = "6", eight = "8", ten = "10", twelve = "12", twenty = "20" }

-- The number of dice, their sides and the bonus in "2d6+1" or "a six-sided die".
local function dice_in(written: string): (number, number, number)
    local text = written:lower():gsub("^an? ", "")
    local sided = text:match("^(%w+)[- ]sided die$")
    text = if sided then `d{SIDES[sided] or sided}` else text:gsub("%s", "")
    local number, faces, rest = text:match("^(%d*)d(%d+)([+-]?%d*)$")
    if not faces or rest ~= "" and not tonumber(rest) then
        hold(`"{written}" is not a roll such as 2d6`)
    end
    return tonumber(number) or 1, tonumber(faces) or 0, tonumber(rest) or 0
end

action {
    name = "roll",
    clause = "1",
    help = "Roll dice in public.",
    example = "I roll 2d6.",
    says = {
        "(roll|throw) [the|<count: number>] [<sides: number> sided] (die|dice)",
        "roll [a] <dice: name>",
    },
    act = function(player, said)
        seated.check_player(player)
        local count: number, sides: number, bonus = said.count or 1, said.sides or 6, 0
        local purpose = ""
        if said.dice then
            local dice, reason = string.match(said.dice, "^(.-)( for .*)$")
            count, sides, bonus = dice_in(dice or said.dice)
            purpose = reason or ""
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
            `rolls {total} on {dice}{if count > 1 then ` ({table.concat(faces :: any, ", ")})` else ""}{purpose}`
        )
    end,
}

action {
    name = "toss a coin",
    clause = "1",
    help = "Toss a coin in public.",
    example = "I toss a coin.",
    says = { "(toss|flip) a coin" },
    act = function(player)
        seated.check_player(player)
        tell_all(player, `tosses {draw("coin", { "heads", "tails" }).result}`)
    end,
}

action {
    name = "pick a number",
    clause = "2",
    unlisted = true,
    says = {
        "(pick|choose|select|draw) (a random number|[a number] at random) (from <least: number> to|between <least: number> and) <most: number>",
    },
    act = function(player, said)
        seated.check_player(player)
        local least: number, most: number = said.least, said.most
        check(least < most and most - least < MOST_SIDES, "a range has from 2 to a million numbers")
        tell_all(player, `picks {least - 1 + roll(most - least + 1)} at random from {least} to {most}`)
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
        "(pick|choose|select|draw) one of <options: words> at random",
        "(pick|choose|select|draw) (a random player|a player at random)",
    },
    act = function(player, said)
        seated.check_player(player)
        lists.doubt_more_sentences(said.options or "")
        local options: { string } = if said.options
            then lists.items(said.options :: any)
            else seated.active() :: any
        check(
            #options >= 2 and #options <= MOST_OPTIONS,
            `list from 2 to {MOST_OPTIONS} things, with commas between them`
        )
        tell_all(player, `picks {draw("pick", options).result} at random from {table.concat(options, ", ")}`)
    end,
}
