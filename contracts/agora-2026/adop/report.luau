--!strict
-- Clause 9: the ADoP's weekly report.

local duties = require("./duties")
local vacations = require("./vacations")

local function periods_missed(period: string, limit: Time): number
    local missed = 0
    while limit <= now() and missed < 3 do
        missed, limit = missed + 1, duties.end_of(period, limit)
    end
    return missed
end

local function reports(): { any }
    local rows, names = {}, duties.report_names()
    for _, office in members("office") do
        for _, period in { "week", "month" } do
            if duties.contents(office, period) then
                local last = duties.last(office, period, names[`{office}/{period}`])
                table.insert(rows, {
                    office = office,
                    is_monthly = period == "month",
                    contents = duties.contents(office, period),
                    last = last,
                    -- With no date, the period in which the game began may have had its report.
                    missed = periods_missed(period, duties.limit_after(period, last or this()["Kept Since"])),
                })
            end
        end
    end
    return rows
end

report {
    name = "offices",
    title = "Metareport",
    office = "ADoP",
    headings = {
        ["Office(*)"] = "Complexity",
        Since = "Held Since",
        Officer = "Holder",
        Elections = "",
        ["Elections and sortitions"] = "",
    },
    data = function()
        local contests, ongoing = {}, {}
        for _, answer in emit("elections asked", {}) do
            for _, contest in answer do
                table.insert(contests, contest)
                ongoing[contest.office] = true
            end
        end
        local rows = {}
        for _, office in members("office") do
            local is_elected, last = office["Filled By"] == "Election", office["Last Election"]
            table.insert(rows, {
                name = office,
                holder = office.Holder,
                since = office["Held Since"],
                complexity = office.Complexity,
                filled_by = office["Filled By"],
                is_interim = is_elected and (office.Interim or not office.Holder),
                last_election = last,
                is_ongoing = ongoing[office] == true,
                term_ends = if is_elected and last then last + office["Term Days"] * DAY else nil,
                delegate = office.Delegate,
                vacation_ends = vacations.ends(office),
                may_rest = office.Holder ~= nil and vacations.obstacle(office) == nil,
            })
        end
        return { offices = rows, reports = reports(), contests = contests }
    end,
}

on {
    name = "report due",
    event = "due asked",
    run = function(): { Due }
        return { duties.report_due("ADoP", "week", "offices") }
    end,
}

return {}
