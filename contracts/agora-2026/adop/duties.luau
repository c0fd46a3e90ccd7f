--!strict
-- Clause 8: when each report was last published, and the time limits of officers.

local offices = require("./offices")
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

-- `report` is the name under which this game makes it, if it does.
function duties.last(office: Holder, period: string, report: string?): Time?
    local recorded, published = office[LAST[period]], report and last_published(report)
    return if published then math.max(published, recorded or 0) else recorded
end

-- Those names, by "Registrar/week" and so on.
function duties.report_names(): { [string]: string? }
    local names = {}
    for _, answer in emit("due asked", {}) do
        for _, due: Due in answer do
            local period = due.what:match("^publish the (%a+)ly report$")
            if period then
                names[`{due.office}/{period}`] = due.draft
            end
        end
    end
    return names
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
function duties.limit_after(period: string, last: Time?): Time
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

local REPORTS = { "report", "ruleset", "slr", "flr", "weekly", "monthly", "gazette" }

function duties.names_a_report(written: string): boolean
    for word in written:lower():gmatch("%a+") do
        if table.find(REPORTS, word) then
            return true
        end
    end
    return false
end

-- The office that some words name first.
function duties.office_in(written: string): Holder?
    local found, earliest = nil :: Holder?, math.huge
    for _, office in members("office") do
        local at = written:lower():find(office.name:lower(), 1, true)
        if at and at < earliest then
            found, earliest = office, at
        end
    end
    return found
end

local function only_reporting_office(player: Holder): Holder?
    local found = {}
    for _, office in offices.held_by(player) do
        if duties.contents(office, "week") or duties.contents(office, "month") then
            table.insert(found, office)
        end
    end
    return if #found == 1 then found[1] else nil
end

words {
    name = "frequency",
    values = { "weekly report", "monthly report" },
    aliases = { weekly = "weekly report", monthly = "monthly report" },
}

local function heading_of(said: Said): string
    local mail, text: string = message(), said.text or said.notice or ""
    return `{said.frequency or ""} {mail and mail.subject or ""} {text:sub(1, 200)}`
end

-- A deputy may name the office anywhere in eir sentence.
local function office_reporting(player: Holder, said: Said): Holder?
    local mail = message()
    return said.office
        or duties.office_in((mail and mail.sentence or ""):match("^[^:{]*") or "")
        or only_reporting_office(player)
        or duties.office_in(heading_of(said))
end

local function publish(player: Holder, office: Holder, said: Said)
    call("adop.exercise", office, player)
    duties.record(office, duties.period_in(office, said.frequency or heading_of(said)))
end

action {
    name = "publish a report",
    clause = "8",
    help = "As an officer, publish your report, which follows the sentence.",
    example = "I publish the following as the Tailor's monthly report.",
    says = {
        "(publish|post) [the following|this|the below] [as] [my] [<office: office> ['s]] [<frequency: frequency>] report [of the <office: office>] [below|as follows] [<text: text>]",
    },
    tags = { "notice" },
    act = function(player, said)
        local office = office_reporting(player, said)
        if not office then
            return say("It names no office, so it counts as no office's report.")
        end
        publish(player, office, said)
    end,
}

action {
    name = "publish as a deputy",
    clause = "8",
    unlisted = true,
    says = { "(publish|post) (the following|this|the below) [<text: text>]" },
    tags = { "notice" },
    applies = { "call", "adop.is said as deputy" },
    act = function(player, said)
        local office = duties.names_a_report(heading_of(said)) and office_reporting(player, said)
        publish(player, office or hold("it does not say that this is an office's report"), said)
    end,
}

on {
    name = "report posted",
    event = "report posted",
    run = function(posted)
        local office = find(posted.office, "office")
        if office and is(office, "office") then
            duties.record(office, duties.period_in(office, if posted.monthly then "monthly" else ""))
        end
    end,
}

-- A row of the table in which a person's report says when each report was last published.
on {
    name = "reports as reported",
    event = "report item",
    run = function(item)
        local fields = item.fields
        local office = item.office == "ADoP" and find(fields.office or "", "office")
        local day = (fields["last published"] or ""):match("^%d+%-%d+%-%d+")
        if not (office and day and is(office, "office")) then
            return
        end
        local is_monthly = fields["monthly?"] == "Y"
            or (fields.period or item.headings[#item.headings] or ""):lower():find("month")
        local period = if is_monthly then "month" else "week"
        local last = duties.last(office, period, duties.report_names()[`{office}/{period}`])
        local time = parse(office, LAST[period], day)
        if not last or start_of("day", last) ~= time then
            office[LAST[period]] = time
        end
        office[CONTENTS[period]] = office[CONTENTS[period]] or fields.report
        say(`the {office}'s {period}ly report was last published on {day}`)
    end,
}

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
    local limit = duties.limit_after(period, duties.last(named(name), period, draft))
    return duties.due(name, `publish the {period}ly report`, limit, draft)
end

offer { name = "due", run = duties.due }
offer { name = "report_due", run = duties.report_due }
offer { name = "published", rules_only = true, run = duties.record }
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
