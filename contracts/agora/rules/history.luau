--!strict
-- Clause 5: each rule's history.

local MONTHS =
    string.split("January February March April May June July August September October November December", " ")

local function today(): string
    local year, month, day = string.match(date(now()), "^(%d+)-(%d+)-(%d+)")
    return `{tonumber(day)} {MONTHS[tonumber(month) or 1]} {year}`
end

local function annotate(rule: Holder, change: string, cause: string)
    local history = rule.History or {}
    table.insert(history, `{change} by {cause}, {today()}`)
    rule.History = history
end

local function record(rule: Holder, change: string, cause: string)
    annotate(rule, change, cause)
    this()["Last Change"] = `by {cause}, {today()}`
end

-- To start a sentence.
local function name(instrument: Holder): string
    return (instrument.name:gsub("^order", "An order"))
end

local function cause(instrument: Holder): string
    local author = instrument.Author
    return if author then `{instrument} ({author})` else instrument.name
end

-- The officer applies a clause that the daemon could not read by setting the switch, and that is history too.
standing {
    name = "the officer's changes",
    watches = { "Text", "Title", "Power", "Revision", "History" },
    run = function(changes)
        local touched = {}
        for _, change in changes do
            touched[`{change.holder}/{change.name}`] = true
        end
        for _, change in changes do
            local rule = change.holder
            if not is(rule, "rule") or touched[`{rule}/History`] or change.name == "Revision" then
                continue
            elseif change.name == "Text" then
                rule.Revision += if touched[`{rule}/Revision`] then 0 else 1
                record(rule, `Amended({rule.Revision})`, "the officer")
            elseif change.name == "Title" then
                record(rule, "Retitled", "the officer")
            else
                record(rule, `Power changed from {change.before} to {change.after}`, "the officer")
            end
        end
    end,
}

return { record = record, annotate = annotate, name = name, cause = cause, today = today }
