--!strict
-- Days, weeks and months; turns and rounds; and periods that a rule has declared.

local draft = require("./draft")
local names = require("./names")
local wording = require("./wording")

type Draft = draft.Draft
type Tree = draft.Tree

-- `stamp` changes with each one. One with no `every` has the events "NAME began" and "NAME ended".
export type Period = { name: string, stamp: Formula, every: string?, on: string? }

local periods = {}

local SECONDS: { [string]: number } = { minute = 60, hour = HOUR, day = DAY, week = WEEK }
local COUNTED = { turn = "Turn Number", round = "Round Number" }

function periods.check_turns(d: Draft)
    if not names.offer(d, "finish", { "turns" }) then
        draft.refuse(d, "this game has no turns; the officer can give it them with `nomicd install turns`")
    end
end

function periods.counter(unit: string): string
    return `{wording.titled(unit)} Number`
end

function periods.of(d: Draft, tree: Tree): Period
    local unit: string = tree.unit
    local counter = names.find(d, periods.counter(unit))
    -- "Royal Day" is the day of the rule that declares days and has that word.
    local source = counter and (if counter.fields then d.text.holder else find(counter.contract))
    if tree.modifier and not (source and wording.mentions(source.Text or "", tree.modifier)) then
        draft.refuse(d, `the game has no "{tree.modifier} {unit}"`)
    end
    if (COUNTED :: any)[unit] then
        periods.check_turns(d)
    end
    if counter then
        return { name = unit, stamp = { "has", counter.at, counter.name } }
    elseif unit == "day" or unit == "week" or unit == "month" then
        local definer = names.in_prose(d, function(cue: any)
            return cue.period == unit
        end)
        if definer then
            draft.refuse(d, `{definer} says in prose when {wording.a(unit)} begins or ends`)
        end
        return { name = unit, stamp = { "start_of", unit }, every = unit }
    elseif unit:match("day$") then
        return { name = unit, stamp = { "start_of", "day" }, every = "day", on = unit }
    end
    return draft.refuse(d, `no rule says when {wording.a(unit)} begins`) or { name = unit, stamp = 0 }
end

-- A stretch of time in seconds, and in words.
function periods.seconds(d: Draft, stretch: Tree): (number, string)
    draft.settles(d, "time")
    local number = tonumber(stretch.n) or 1
    local seconds = math.round(number * (SECONDS[stretch.unit] or 0))
    if seconds < HOUR or seconds > 366 * DAY then
        draft.refuse(d, "a stretch of time here is from an hour to a year")
    end
    return seconds, wording.counted(number, stretch.unit)
end

-- Has the steps done when the text comes into force, and again after each amendment.
function periods.at_start(d: Draft, steps: Formula)
    for _, made in d.made do
        if made[1] == "timer" and made[2].name == "start" then
            table.insert(made[2].does, steps)
            return
        end
    end
    draft.declare(d, "timer", { name = "start", help = `{d.text.holder} takes effect`, does = { steps } })
    local start = { "schedule", "start", { "now" } }
    local is_own = { "=", "$contract", draft.literal(d.text.holder.name) }
    draft.declare(d, "on", { event = "text runs", applies = is_own, does = { start } })
end

-- Has the steps done at each start or end. Gives that in words.
function periods.each(d: Draft, period: Period, is_ending: any, steps: Formula): string
    local words = `at the {if is_ending then "end" else "start"} of each {period.name}`
    if not period.every then
        draft.declare(
            d,
            "on",
            { event = `{period.name} {if is_ending then "ended" else "began"}`, does = { steps } }
        )
        return words
    elseif period.on and is_ending then
        draft.refuse(d, "only the start of a weekday is known; name the day after")
    end
    local duty = draft.declare(d, "duty", {
        name = `sentence {d.sentence}, {period.name}{if is_ending then "'s end" else ""}`,
        every = period.every,
        on = period.on and { period.on },
        help = `{d.text.holder}, {words}`,
        does = { steps },
    })
    duty.order -= if is_ending then 1 else 0
    return `{words} (00:00 UTC{if period.name == "week" then " on Monday" else ""})`
end

function periods.each_stretch(d: Draft, stretch: Tree, steps: Formula): string
    if (COUNTED :: any)[stretch.unit] then
        local period, number = periods.of(d, stretch), tonumber(stretch.n) or 1
        local is_due = { "=", { "/", period.stamp, number }, { "floor", { "/", period.stamp, number } } }
        periods.each(d, period, true, { "if", is_due, steps })
        return `at the end of every {wording.counted(number, stretch.unit)}`
    end
    local seconds, words = periods.seconds(d, stretch)
    local name, since = `sentence {d.sentence}, every {words}`, d.text.since
    local passed = { "floor", { "/", { "-", { "now" }, since }, seconds } }
    local again = { "schedule", name, { "+", since, { "*", { "+", passed, 1 }, seconds } } }
    draft.declare(
        d,
        "timer",
        { name = name, help = `{d.text.holder}, every {words}`, does = { again, steps } }
    )
    periods.at_start(d, again)
    return `every {words}, counting from {date(since)}`
end

-- The first such date after the text took effect.
function periods.on_date(d: Draft, tree: Tree, steps: Formula): string
    local month, day = start_of("month", d.text.since), tonumber(tree.day) or 0
    for _ = 1, 120 do
        local time = month + (day - 1) * DAY
        local year, number, own = date(time):match("^(%d+)-(%d+)-(%d+)")
        local is_it = tonumber(number) == tonumber(tree.month) and tonumber(own) == day
        if is_it and (tree.year or year) == year and time > d.text.since then
            local name = `sentence {d.sentence}, on a date`
            draft.declare(
                d,
                "timer",
                { name = name, help = `{d.text.holder}'s date comes`, does = { steps } }
            )
            periods.at_start(d, { "if", { "<", { "now" }, time }, { "schedule", name, time } })
            return `at {date(time)} UTC`
        end
        month = add_months(month, 1)
    end
    return draft.refuse(d, "that date is past, or more than ten years off") or ""
end

-- How often someone has done a deed in this period, and the step that counts it once more.
function periods.tally(d: Draft, period: Period, deed: string, who: Formula): (Formula, Formula)
    local at, count = { `{deed}: {period.name} of `, who }, { `{deed}: times of `, who }
    local used = { "if", { "=", draft.recall(d, at), period.stamp }, draft.recall(d, count), 0 }
    return used, { "do", draft.remember(d, count, { "+", used, 1 }), draft.remember(d, at, period.stamp) }
end

return periods
