--!strict
-- Clauses 3 and 6: the weekly draw, and the Grand Poobah's report.

setting {
    name = "Ticket Luck",
    figure = "adds {} to",
    default = 1,
    min = 0,
    help = "The Luck that each winning Ticket adds.",
}
setting { name = "Drafted Luck", default = 0, min = 0, help = "The Luck left to the owner of a matching Card." }

switch { name = "Last Draw", internal = true }

local function rule_numbers(): { string }
    local numbers = {}
    for _, rule in members("rule") do
        table.insert(numbers, (string.gsub(rule.name, "^Rule ", "")))
    end
    return numbers
end

local function pay_tickets(number: string): { any }
    local winners = {}
    for _, holding in owners(`Lotto Ticket {number}`) do
        local owner = holding.owner
        if is(owner, "player") then
            owner.Luck += holding.count * this()["Ticket Luck"]
            table.insert(winners, { name = owner, tickets = holding.count, luck = owner.Luck })
        end
        revoke(owner, holding.asset, holding.count)
    end
    return winners
end

local function call_up_cards(number: string): { any }
    local drafted = {}
    for _, holding in owners(`Draft Card {number}`) do
        local owner = holding.owner
        if is(owner, "player") then
            owner.Luck = this()["Drafted Luck"]
            table.insert(drafted, { name = owner, cards = count(owner, "Draft Card"), luck = owner.Luck })
            for _, card in holdings(owner, "Draft Card") do
                revoke(owner, card.asset, card.count)
            end
        else
            revoke(owner, holding.asset, holding.count)
        end
    end
    return drafted
end

local function outcome(last: any): string
    local lines = { `The lotto draws Rule {last.number}, {last.title}.` }
    for _, winner in last.winners do
        local tickets = if winner.tickets == 1 then "a winning Ticket" else `{winner.tickets} winning Tickets`
        table.insert(lines, `{winner.name} has {tickets}, and eir Luck rises to {winner.luck}.`)
    end
    for _, loser in last.drafted do
        table.insert(
            lines,
            `{loser.name} is drafted: eir Luck is {loser.luck}, and eir Draft Cards are destroyed.`
        )
    end
    if #lines == 1 then
        table.insert(lines, "No player has a Ticket or a Card with that number.")
    end
    return table.concat(lines, "\n")
end

local HOW_TO_CHECK = 'To check it, take the SHA-256 of "SEED|LABEL|0" and read its first 16 hex digits as a number. '
    .. "Divide by the number of candidates: the remainder is the result's place among them, counting from 0. "
    .. "Or save this message and give it to `nomicd chance check`."

duty {
    name = "draw",
    clause = "3",
    help = "The Grand Poobah draws a rule",
    every = "week",
    order = 30,
    run = function()
        local numbers = rule_numbers()
        if #numbers == 0 then
            say("There is no rule to draw.")
            return
        end
        local drawn = draw("lotto", numbers)
        local last: any = { at = date(now()), number = drawn.result, source = drawn.source, rules = #numbers }
        last.title = named(`Rule {drawn.result}`).Title or "untitled"
        -- Tickets first, so that a player with both ends up drafted.
        last.winners = pay_tickets(drawn.result)
        last.drafted = call_up_cards(drawn.result)
        this()["Last Draw"] = last
        say(outcome(last))
        announce(`The lotto draws Rule {drawn.result}`, `{outcome(last)}\n\n{drawn.proof}\n\n{HOW_TO_CHECK}`)
    end,
}

local function numbers_held(owner: Holder, family: string): { any }
    local held = {}
    for _, holding in holdings(owner, family) do
        table.insert(held, { number = holding.kind, count = holding.count })
    end
    return held
end

report {
    name = "luck",
    title = "Luck",
    office = "Grand Poobah",
    data = function()
        local players, lost, coming = {}, named("Lost and Found"), next_draw()
        for _, player in members("player") do
            table.insert(players, {
                name = player,
                luck = player.Luck,
                tickets = numbers_held(player, "Lotto Ticket"),
                cards = numbers_held(player, "Draft Card"),
            })
        end
        return {
            draw = this()["Last Draw"],
            next_draw = {
                due = date(coming.due),
                source = coming.source,
                commitment = coming.commitment,
                round = coming.round,
            },
            rules = #members("rule"),
            players = players,
            lost = { tickets = numbers_held(lost, "Lotto Ticket"), cards = numbers_held(lost, "Draft Card") },
        }
    end,
}

return {}
