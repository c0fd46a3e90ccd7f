--!strict
-- Matters, from submission to settlement.

local closing = require("lib/closing")
local marks = require("lib/marks")

local docket = {}

local SETTLED = { "Enacted", "Passed", "Failed", "Withdrawn" }
local LISTED_FOR = 2 * WEEK

class { name = "matter" }
class { name = "open matter" }
switch { name = "Title", of = "matter", type = "text" }
switch { name = "Author", of = "matter", type = "person" }
switch { name = "Text", of = "matter", type = "text", internal = true }
switch { name = "Submitted", of = "matter", type = "time", internal = true }
-- Each voter's option, by name.
switch { name = "Ballots", of = "matter", internal = true }
-- { at, counts }, once it is settled.
switch { name = "Result", of = "matter", internal = true }

local function counts(matter: Holder): { [string]: number }
    local result = matter.Result
    return if result then result.counts else emit("counting", { matter = matter })[1] or {}
end

for _, option in { "FOR", "AGAINST" } do
    switch {
        name = option,
        of = "matter",
        type = "number",
        derived = function(matter)
            return counts(matter)[option] or 0
        end,
    }
end

switch {
    name = "Running Tally",
    of = "matter",
    internal = true,
    derived = function(matter): RunningTally?
        if not is(matter, "open matter") then
            return nil
        end
        local ballots, counted, voters, absent = matter.Ballots or {}, counts(matter), {}, {}
        for _, player in members("player") do
            if ballots[player] then
                table.insert(voters, { voter = player, cast = `{ballots[player]}` })
            else
                table.insert(absent, player)
            end
        end
        return {
            counts = {
                { option = "FOR", votes = counted.FOR or 0 },
                { option = "AGAINST", votes = counted.AGAINST or 0 },
            },
            voters = voters,
            absent = absent,
        }
    end,
}

local function heading(matter: Holder): string
    return if matter.Title then `{matter} "{matter.Title}"` else matter.name
end

local function close(matter: Holder)
    matter.Result = { at = now(), counts = counts(matter) }
    expel(matter, "open matter")
end

-- An anonymous matter has no author.
function docket.open(class: string, noun: string, text: string, author: Holder?, title: string?): Holder
    local matter = create(class, `{noun} {next_number(class)}`)
    enrol(matter, "matter")
    enrol(matter, "open matter")
    matter.Title = title
    matter.Author = author
    matter.Text = text
    matter.Submitted = now()
    mention(matter)
    say(`{heading(matter)} is submitted.`)
    preview(matter)
    return matter
end

function docket.publish(matter: Holder)
    local by, lines = if matter.Author then `by {matter.Author}` else "anonymously", marks.lines(matter)
    local marked = if lines then `If it is enacted:\n\n{table.concat(lines, "\n\n")}\n\n` else ""
    announce(
        `{heading(matter)}, submitted {by}`,
        `{matter.Text}\n\n{marked}To vote, write "I vote FOR {matter}." or "I vote AGAINST {matter}."`
    )
end

function docket.submit(class: string, noun: string, text: string, author: Holder?, title: string?): Holder
    local matter = docket.open(class, noun, text, author, title)
    docket.publish(matter)
    return matter
end

-- Gives it its last Status, announces that with its counts, and carries out its text if it is Enacted.
function docket.settle(matter: Holder, status: string, why: string?)
    close(matter)
    matter.Status = status
    local outcome = `{heading(matter)} is {status}{if why then ` ({why})` else ""}`
    local tally = `{matter.FOR} FOR and {matter.AGAINST} AGAINST`
    say(`{outcome}, with {tally}.`)
    announce(outcome, `{outcome}, with {tally}.\n\n{matter.Text}`)
    if is(matter, "proposal") and status ~= "Withdrawn" then
        local ballots = matter.Ballots or {}
        closing.announce(matter, status == "Enacted", members("player"), function(player)
            return ballots[player]
        end)
    end
    if status == "Enacted" then
        carry_out(matter.Text, matter)
    end
end

on {
    name = "a trial of its text",
    event = "previewing",
    run = function(tried)
        if is(tried.instrument, "matter") then
            carry_out(tried.instrument.Text, tried.instrument)
        end
    end,
}

on {
    name = "whether it was enacted",
    event = "adoption asked",
    run = function(asked): boolean?
        local verdict = nil
        for _, matter in members("matter") do
            if
                if asked.number then matter.name == `Proposal {asked.number}` else matter.Title == asked.title
            then
                verdict = verdict or matter.Status == "Enacted"
            end
        end
        return verdict
    end,
}

-- The officer can set a Status too.
standing {
    name = "open or settled",
    watches = { "Status" },
    order = 10,
    run = function(changes)
        for _, change in changes do
            local matter = change.holder
            if not is(matter, "matter") then
                continue
            elseif not table.find(SETTLED, matter.Status :: string) then
                matter.Result = nil
                enrol(matter, "open matter")
            elseif is(matter, "open matter") then
                close(matter)
            end
        end
    end,
}

-- The one matter that the message replies to, or has in its subject, or has just spoken of.
local function in_thread(): Holder?
    local mail = message()
    if mail == nil then
        return nil
    end
    local found: { Holder } = {}
    local function consider(holder: Holder?)
        if holder and is(holder, "matter") and not table.find(found, holder) then
            table.insert(found, holder)
        end
    end
    for _, holder in mail.about do
        consider(holder)
    end
    for name in mail.subject:gmatch("%a+ %d+") do
        consider(find(name :: any))
    end
    consider(mail.topic)
    return if #found == 1 then found[1] else nil
end

-- The matter that a player's words name by number or title or, with no words, the one that e is replying to.
function docket.meant(written: string?): Holder
    if written == nil or written:lower() == "it" or written:lower():match("^this") then
        return in_thread() or hold('it does not say which matter; name one, as in "Proposal 1"')
    end
    local holder = find(written) or find(written, "proposal")
    if holder and is(holder, "matter") then
        return holder
    end
    local titled = {}
    for _, matter in members("open matter") do
        if (matter.Title or ""):lower() == written:lower() then
            table.insert(titled, matter)
        end
    end
    if #titled == 1 then
        return titled[1]
    end
    check(#titled > 1 or not written:match("^%a* ?#?%d+$"), `there is no {written}`)
    return hold(`{if #titled > 1 then "more than one" else "no"} open matter is titled "{written}"`)
end

-- For reports: the matters of a class that are open, and those settled lately.
function docket.listed(class: string): { open: { any }, settled: { any } }
    local open, settled = {}, {}
    for _, matter in members(class) do
        local result = matter.Result
        if result and result.at + LISTED_FOR < now() then
            continue
        end
        local votes, ballots = {}, matter.Ballots or {}
        for _, player in members("player") do
            if ballots[player] then
                table.insert(votes, `{player} {ballots[player]}`)
            end
        end
        table.insert(if result then settled else open, {
            name = matter,
            title = matter.Title,
            author = matter.Author,
            status = matter.Status,
            submitted = date(matter.Submitted),
            text = matter.Text,
            votes = votes,
            FOR = matter.FOR,
            AGAINST = matter.AGAINST,
        })
    end
    return { open = open, settled = settled }
end

return docket
