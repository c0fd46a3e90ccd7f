--!strict
-- Rule 2713: numbers that players score, and the cards that the Numerator then grants.

local calendar = require("lib/calendar")

local DAYS_TO_GRANT, MOST_DIGITS, BIRTHDAY_DAYS = 7, 5, 15
-- How many cases one caller, and proposals one author, can bring in a week and have scored.
local MOST_CASES, MOST_PROPOSALS = 4, 8

-- The `digits` that are still owed to one of `players`.
type Score = { players: { Holder }, digits: string, why: string, at: Time }

switch { name = "Scores", internal = true, keyed = true }
switch { name = "Scored", internal = true, keyed = true }
switch { name = "Submitted in Week", of = "person", internal = true }

local function score(players: { Holder }, digits: string, why: string)
    if #players > 0 and #digits <= MOST_DIGITS then
        local owed: Score = { players = players, digits = digits, why = why, at = now() }
        set_entry(this(), "Scores", `{next_number("score")}`, owed)
        say(`The Numerator is to grant the cards {digits}, for {why}.`)
    end
end

-- Whether this is the first time that it is asked about something.
local function is_first(occasion: string): boolean
    local is_new = entry(this(), "Scored", occasion) == nil
    set_entry(this(), "Scored", occasion, true)
    return is_new
end

local function score_date(player: Holder, time: Time, why: string)
    local _, month, day = calendar.parts(time)
    score({ player }, string.format("%02d%02d", month, day), why)
end

-- Rule 2499.
on {
    name = "welcome",
    event = "rewarded",
    applies = { "=", "$name", "Welcome Package" },
    run = function(given)
        score_date(given.player, given.player.Registered or now(), `{given.player}'s Welcome Package`)
    end,
}

-- Rule 2585.
action {
    name = "score a birthday",
    help = `Score the date of your Agoran Birthday, within {BIRTHDAY_DAYS} days of it.`,
    example = "I score my Agoran Birthday.",
    says = {
        "score my [agoran] birthday",
        "(announce|declare) that (it|today) is my [agoran] birthday",
        "(announce|declare) that my [agoran] birthday (has occurred|occurred|was) <when: words>",
        "^my [agoran] birthday (has occurred|occurred|was) <when: words>",
    },
    by = "player",
    act = function(player)
        if not player.Birthday then
            hold(`the daemon does not know when {player} first registered; set eir Birthday`)
        end
        local day = call("players.birthday", player)
        check(
            day and now() < day + (BIRTHDAY_DAYS + 1) * DAY,
            `{player} has had no Birthday in {BIRTHDAY_DAYS} days`
        )
        check(is_first(`{player} {date(day)}`), `{player} has scored that Birthday already`)
        score_date(player, day, `{player}'s Birthday`)
    end,
}

on {
    name = "judgements",
    event = "case judged",
    run = function(judged)
        local case, earlier = judged.case, 0
        for _, other in if case.Called then members("cfj") else {} do
            local is_same_week = other.Called
                and start_of("week", other.Called) == start_of("week", case.Called)
            if
                is_same_week
                and other.Caller == case.Caller
                and (other.Number or math.huge) < (case.Number or 0)
            then
                earlier += 1
            end
        end
        if case.Number and is_first(case.name) and earlier < MOST_CASES then
            score({ judged.judge }, `{case.Number}`, `judging {case}`)
        end
    end,
}

-- A proposal gets a new name with its number, so one that is over the limit is known by its author and title.
on {
    name = "submissions",
    event = "proposal submitted",
    run = function(submitted)
        local author, week = submitted.proposal.Author, start_of("week")
        local last = author["Submitted in Week"]
        local earlier = if last and last.week == week then last.count else 0
        author["Submitted in Week"] = { week = week, count = earlier + 1 }
        if earlier >= MOST_PROPOSALS then
            is_first(`{author} {submitted.proposal.Title}`)
        end
    end,
}

on {
    name = "adoptions",
    event = "proposal resolved",
    run = function(resolved)
        local proposal, digits = resolved.proposal, string.match(resolved.proposal.name, "%d+") or ""
        local author = proposal.Author
        if
            proposal.Status ~= "Adopted"
            or not author
            or entry(this(), "Scored", `{author} {proposal.Title}`)
        then
            return
        end
        local supporters: { any } = {}
        for _, row in if is(proposal, "decision") then call("decisions.count", proposal).rows else {} do
            if row.vote[1] == "FOR" and row.voter ~= author and is(row.voter, "player") then
                table.insert(supporters, row.voter)
            end
        end
        score({ author }, digits, `writing {proposal}`)
        score(supporters, digits, `supporting {proposal}`)
    end,
}

-- Takes digits off the oldest score that owes them all to a player, and says whether there was one.
local function settle_score(player: Holder, digits: string): boolean
    for _, item in entries(this(), "Scores") do
        local owed: Score, left = item.value, item.value.digits
        for digit in string.gmatch(digits, "%d") do
            left = string.gsub(left, digit, "", 1)
        end
        if table.find(owed.players, player) and #left == #owed.digits - #digits then
            owed.players, owed.digits = { player }, left
            set_entry(this(), "Scores", item.key, if left ~= "" then owed else nil)
            return true
        end
    end
    return false
end

local FOR =
    "[the|a set of] [number] cards (for|of) [scoring] [the number|the digits of|cfj|proposal] <digits: name>"

action {
    name = "grant for a score",
    help = "As Numerator, grant a card for each digit of a number that was scored.",
    example = "I grant Bo the cards for 4150.",
    says = {
        "@create Number Card",
        `(grant|award) <to: each player> {FOR}`,
        `(grant|award) {FOR} to <to: each player>`,
    },
    applies = { "if", "$digits", 2, 1 },
    act = function(numerator, said)
        local to, digits = said.to or said.what[1].owner or numerator, said.digits or ""
        for _, lot: Lot in said.what or {} do
            local kind = lot.kind or hold("it does not say which cards")
            digits ..= string.rep(kind, math.min(lot.count or hold("it does not say how many"), 100))
        end
        if not string.match(digits, "^%d+$") or #digits >= 100 then
            hold("it does not say which cards")
        elseif to == numerator and not named("Numerator").Holder then
            hold(`{numerator} grants cards to emself, and is not on record as the Numerator`)
        end
        call("offices.exercise", "Numerator", numerator)
        local is_owed, roster = settle_score(to, digits), installed("registrar")
        -- An office that is kept alone sees only some of what is scored.
        if not is_owed and not (roster and roster.followed) then
            hold(`no score of {to}'s is on record that is owed the cards {digits}`)
        end
        for digit in string.gmatch(digits, "%d") do
            grant(to, `Number Card {digit}`)
        end
    end,
}

on {
    name = "grants due",
    event = "due asked",
    run = function(): { Due }
        local due: { any } = {}
        for _, item in entries(this(), "Scores") do
            local owed: Score = item.value
            local names = table.concat(owed.players :: any, ", ")
            local whom = if #owed.players == 1 then names else `one of {names}, chosen at random,`
            local what = `Grant {whom} the cards for {owed.digits} ({owed.why})`
            table.insert(
                due,
                { what = what, by = owed.at + DAYS_TO_GRANT * DAY, office = named("Numerator") }
            )
        end
        return due
    end,
}

-- Rule 2714: the new card is the last digit of the two that are paid.
on {
    name = "sums",
    event = "deal made",
    own = true,
    applies = { "=", "$name", "Adding Cards" },
    run = function(deal)
        local sum = 0
        for _, lot in deal.paid do
            sum += if lot.family == "Number Card"
                then (tonumber(lot.kind or "") or 0) * (lot.count or 0)
                else 0
        end
        check(deal.goods[1].asset == `Number Card {sum % 10}`, `those cards buy a Number Card {sum % 10}`)
    end,
}

return {}
