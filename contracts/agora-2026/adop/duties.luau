--!strict
-- Clause 8: when each report was last published, and the time limits of officers.

local vacations = require("./vacations")

local duties = {}

switch {
    name = "Last Weekly",
    of = "office",
    type = "time",
    help = "When its weekly report was last published.",
}
switch { name = "Last Monthly", of = "office", type = "time", help = "The same for its monthly report." }
switch { name = "Kept Since", type = "time", internal = true }
switch { name = "Succumbed", of = "person", internal = true }

on {
    name = "first day",
    event = "install",
    run = function()
        this()["Kept Since"] = this()["Kept Since"] or now()
    end,
}

local LAST = { week = "Last Weekly", month = "Last Monthly" }
local CONTENTS = { week = "Weekly Contents", month = "Monthly Contents" }

function duties.last(office: Holder, period: string): Time?
    return office[LAST[period]]
end

function duties.contents(office: Holder, period: string): string?
    return office[CONTENTS[period]]
end

-- The end of the period that holds this time.
function duties.end_of(period: string, time: Time): Time
    local start = start_of(period, time)
    return if period == "week" then start + WEEK else add_months(start, 1)
end

-- The end of the first period that is not known to have had its report.
function duties.report_limit(office: Holder, period: string): Time
    local last = duties.last(office, period)
    return duties.end_of(period, if last then duties.end_of(period, last) else this()["Kept Since"])
end

-- Which of an office's reports some words name.
function duties.period_in(office: Holder, written: string): string
    local text, monthly = written:lower(), duties.contents(office, "month")
    local is_monthly = text:find("monthly")
        or monthly
            and not text:find("weekly")
            and (text:find(monthly:lower(), 1, true) or text:find("%f[%a]flr%f[%A]"))
    return if is_monthly or monthly and not duties.contents(office, "week") then "month" else "week"
end

function duties.record(office: Holder, period: string)
    office[LAST[period]] = now()
end

local function extended(person: Holder?, limit: Time): Time
    for _, time in person and person.Succumbed or {} do
        if limit > time and limit <= time + WEEK then
            limit += DAY
        end
    end
    return limit
end

-- An office's duty falls to its Delegate during a Vacation.
function duties.due(name: string, what: string, by: Time, draft: string?): Due
    local office = named(name)
    local delegate = if vacations.ends(office) then office.Delegate else nil
    return {
        what = what,
        by = extended(delegate or office.Holder, by),
        office = office,
        person = delegate,
        draft = draft,
    }
end

function duties.report_due(name: string, period: string, draft: string?): Due
    return duties.due(name, `publish the {period}ly report`, duties.report_limit(named(name), period), draft)
end

offer { name = "due", run = duties.due }
offer { name = "report_due", run = duties.report_due }
offer { name = "extended", run = extended }

action {
    name = "succumb",
    clause = "8",
    help = "Once a month, put off by a day each of your deadlines in the coming week.",
    example = "I Succumb.",
    says = { "succumb [to time]" },
    by = "player",
    act = function(player)
        local times = player.Succumbed or {}
        if (times[#times] or 0) >= start_of("month") then
            return say(`{player} has already Succumbed this month, so no deadline moves.`)
        end
        player.Succumbed = if #times > 0 then { times[#times], now() } else { now() }
        say(`Each of {player}'s deadlines in the coming week is a day later.`)
    end,
}

return duties
