--!strict
-- Clause 8: what the Overseers have to do next, and the messages that do it.

local calendar = require("lib/calendar")
local calling = require("./calling")
local races = require("./races")

switch { name = "Kept Since", type = "time", internal = true }

on {
    name = "first day",
    event = "install",
    run = function()
        this()["Kept Since"] = this()["Kept Since"] or now()
    end,
}

-- `kind` is "poll", "resolve", "declare", "select", "end", "notice" or "sortition". It can be done `from` a time.
type Task = { kind: string, what: string, overseer: string, from: Time, by: Time, details: any }

local function next_step(office: Holder): Task
    local candidates, poll, noun = races.candidates(office), races.poll(office), races.noun(office)
    local details: any = { office = office, noun = noun, candidates = candidates }
    local kind, what, from = "end", `end the {noun} for {office}`, races.ripens(office)
    if poll then
        details.count = call("decisions.count", poll)
        kind, what, from = "resolve", `resolve the poll for {office}`, details.count.closes
    elseif #candidates > 1 and races.is_by_lot(office) then
        kind, what = "select", `draw the lot for {office}`
    elseif #candidates > 1 then
        details.quorum = call("decisions.quorum")
        kind, what = "poll", `initiate the poll for {office}`
    elseif #candidates == 1 then
        kind = "declare"
    end
    return {
        kind = kind,
        what = what,
        overseer = races.overseer(office),
        from = from,
        by = from + WEEK,
        details = details,
    }
end

local function tasks(): { Task }
    local found: { Task }, quarter = {}, calendar.quarter(now())
    for _, office in races.all() do
        table.insert(found, next_step(office))
    end
    local function quarterly(kind: string, what: string, by: Time, details: any)
        table.insert(
            found,
            { kind = kind, what = what, overseer = "ADoP", from = quarter, by = by, details = details } :: Task
        )
    end
    local limited = calling.term_limited()
    if #limited > 0 and not calling.is_notice_issued() then
        local offices = { table.unpack(limited, 1, math.min(#limited, 4)) }
        quarterly(
            "notice",
            "issue this quarter's Notice of Election",
            add_months(quarter, 3),
            { offices = offices }
        )
    end
    -- A game that began later does not know what the quarter's first week saw.
    for _, office in if this()["Kept Since"] < quarter + WEEK then members("office") else {} do
        if calling.is_sortition_owed(office) then
            quarterly(
                "sortition",
                `initiate this quarter's sortition for {office}`,
                quarter + WEEK,
                { office = office }
            )
        end
    end
    return found
end

report {
    name = "elections",
    title = "Elections",
    office = "ADoP",
    draft = true,
    data = function()
        local ready = {}
        for _, task in tasks() do
            if task.from <= now() then
                table.insert(ready, task)
            end
        end
        return { tasks = ready }
    end,
}

on {
    name = "next steps due",
    event = "due asked",
    run = function(): { Due }
        local due: { any } = {}
        for _, task in tasks() do
            table.insert(due, call("offices.due", task.overseer, task.what, task.by, "elections"))
        end
        return due
    end,
}

local function phase(office: Holder): string
    local poll = races.poll(office)
    if poll then
        return if call("decisions.count", poll).is_closed then "Voting over" else "Voting"
    elseif races.is_by_lot(office) then
        return if now() < races.ripens(office) then "Lots" else "Lots over"
    end
    return if now() < races.ripens(office)
        then "Nomination"
        elseif #races.candidates(office) > 1 then "Contested"
        else "Uncontested"
end

on {
    name = "races in progress",
    event = "elections asked",
    run = function(): { Race }
        local found: { Race } = {}
        for _, office in races.all() do
            local race: Race = {
                office = office,
                began = office["Selection Began"],
                phase = phase(office),
                candidates = races.candidates(office),
            }
            table.insert(found, race)
        end
        return found
    end,
}

return {}
