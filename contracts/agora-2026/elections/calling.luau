--!strict
-- Clauses 1, 2, 6 and 7: starting an election or a sortition.

local calendar = require("lib/calendar")
local lists = require("lib/lists")
local races = require("./races")

local OFFICE = races.OFFICE
local START = "(initiate|start|call|begin|open|call for|trigger)"

switch { name = "Last Notice", type = "time", help = "When the last Notice of Election was issued." }

local function check_elected(office: Holder)
    check(
        office["Filled By"] == "Election",
        `{office} is filled by {office["Filled By"]:lower()}, and not by election`
    )
end

local function is_interim(office: Holder): boolean
    return office.Interim or not office.Holder
end

local function may_announce(actor: Holder, office: Holder): boolean
    return office.Holder == actor
        or is_interim(office) and call("offices.may_exercise", races.overseer(office), actor)
end

-- Only an intent has these words in its one phrase. They are no slot, so that its resolution need not repeat them.
local STANDING = "[and (become a candidate|stand) [(in|for) (it|that election|that office)]]"

local function is_standing_intended(sponsor: Holder, said: Said): boolean
    for _, intent in intents(said.announced) do
        local is_meant = intent.by == sponsor
            and intent.announced == said.announced
            and intent.resolved == now()
        if is_meant and (intent.text:find("candidate") or intent.text:find("and stand")) then
            return true
        end
    end
    return false
end

action {
    name = "call an election",
    clause = "1",
    help = "Start an election: by announcement as its holder, or as the ADoP if it is interim; otherwise with support.",
    example = "I initiate an election for Assessor.",
    says = {
        `{START} [new] (election|elections) (for|of) [each of] [the offices of] {OFFICE} {STANDING}`,
        `{START} [a|an] [new] <office: each office> (election|elections) {STANDING}`,
    },
    by = "player",
    dependent = function(actor: Holder, said: Said): { Way }?
        local office = said.office
        local ways: { Way } = { { method = "support", n = 4 } }
        if is_interim(office) or races.is_term_limited(office) then
            table.insert(ways, 1, { method = "support", n = 2 } :: Way)
        end
        if office["Filled By"] ~= "Election" or may_announce(actor, office) then
            table.insert(ways, { method = "announcement" } :: Way)
        end
        return ways
    end,
    act = function(sponsor, said)
        local office, initiator = said.office, said.performer or sponsor
        check_elected(office)
        races.begin(office)
        if not may_announce(initiator, office) then
            local other = call("offices.clash", office, initiator)
            check(not other, `{initiator} must become a candidate too, and as the {other} e cannot`)
            office.Initiator = initiator
            schedule("candidacy", now() + 1, office)
            if is_standing_intended(sponsor, said) then
                races.stand(initiator, office)
            else
                say(`This counts only if {initiator} becomes a candidate in the same message.`)
            end
        elseif office.Holder ~= initiator then
            call("offices.exercise", races.overseer(office), initiator)
        end
    end,
}

timer {
    name = "candidacy",
    clause = "1",
    help = "An election that was called with support lapses unless its initiator stands.",
    run = function(office)
        local initiator = office.Initiator
        office.Initiator = nil
        if
            initiator
            and office["Selection Began"]
            and not table.find(races.candidates(office), initiator)
        then
            races.drop(office)
            local reason = `{initiator} did not become a candidate in the message that called it`
            say(`No election for {office} has begun, since {reason}.`)
            tell(initiator, `No election for {office} has begun`, `{reason}. Do both again, in one message.`)
            refer(`No election for {office} has begun, since {reason}.`)
        end
    end,
}

local calling = {}

-- Those that a Notice of Election could name, the longest without an election first.
function calling.term_limited(): { Holder }
    local found = {}
    for _, office in members("office") do
        if races.is_term_limited(office) and not office["Selection Began"] then
            table.insert(found, office)
        end
    end
    table.sort(found, function(one: Holder, other: Holder)
        local first, second = one["Last Election"], other["Last Election"]
        return first < second or first == second and one.name < other.name
    end)
    return found
end

function calling.is_notice_issued(): boolean
    return (this()["Last Notice"] or 0) >= calendar.quarter(now())
end

function calling.is_sortition_owed(office: Holder): boolean
    return races.is_by_lot(office)
        and not office["Selection Began"]
        and (office["Last Sortition"] or 0) < calendar.quarter(now())
end

local function offices_in(written: string): { Holder }
    local found = {}
    for _, item in lists.items(written) do
        local name = item:gsub("^[Tt]he ", ""):gsub("^offices? of ", ""):gsub("^the ", "")
        local office = find(name, "office")
        table.insert(
            found,
            if office and is(office, "office") then office else hold(`no office is called "{name}"`)
        )
    end
    return found
end

action {
    name = "issue a notice of election",
    clause = "2",
    help = "As the ADoP, once a quarter, start elections for 2 to 4 offices whose terms are over.",
    example = "I issue a Notice of Election for Tailor and Herald.",
    says = {
        "(issue|publish|give) [the following|this|this quarter's] notice of election (for|specifying|naming|initiating elections for) [the following [offices]] (<listed: words>|<text: text>)",
    },
    act = function(actor, said)
        call("offices.exercise", "ADoP", actor)
        check(not calling.is_notice_issued(), "this quarter's Notice of Election has been issued")
        local offices = offices_in(said.listed or said.text)
        check(#offices <= 4, "a Notice of Election names at most 4 offices")
        check(
            #offices >= math.min(2, #calling.term_limited()),
            "a Notice of Election names at least 2 offices, if it can"
        )
        for _, office in offices do
            check_elected(office)
            -- An office with no date may have had its election before the daemon's time.
            if office["Last Election"] and not races.is_term_limited(office) then
                fail(
                    `{office}'s term lasts until {date(office["Last Election"] + office["Term Days"] * DAY)}`
                )
            end
            races.begin(office)
        end
        this()["Last Notice"] = now()
    end,
}

local function begin_sortition(actor: Holder, office: Holder)
    check(
        races.is_by_lot(office),
        `{office} is filled by {office["Filled By"]:lower()}, and not by sortition`
    )
    if not office["Selection Began"] and (office.Holder or call("offices.may_exercise", "ADoP", actor)) then
        call("offices.exercise", "ADoP", actor)
        check(
            calling.is_sortition_owed(office) or not office.Holder,
            `{office} has had this quarter's sortition`
        )
        office["Last Sortition"] = now()
    end
    races.begin(office)
end

action {
    name = "call a sortition",
    clause = "6",
    help = "Start a sortition for a vacant office. The ADoP starts one for a filled office each quarter.",
    example = "I initiate a sortition for Collector.",
    says = {
        `{START} [new|quarterly] (sortition|sortitions) (for|of) [each of] [the offices of] {OFFICE}`,
        `{START} [a|an] [new] <office: each office> (sortition|sortitions)`,
        `{START} (sortition|sortitions) for (each|every|all|the) [of the] sortitioned (office|offices)`,
    },
    by = "player",
    act = function(actor, said)
        if said.office then
            return begin_sortition(actor, said.office)
        end
        local before = #races.all()
        for _, office in members("office") do
            if calling.is_sortition_owed(office) then
                begin_sortition(actor, office)
            end
        end
        check(#races.all() > before, "each sortitioned office has had this quarter's sortition")
    end,
}

action {
    name = "impeach",
    clause = "7",
    help = "With 2 Agoran Consent, put an officer out, which starts an election or a sortition.",
    example = "I intend, with 2 Agoran Consent, to impeach the Promotor.",
    says = {
        "impeach [the holder of] [the office of] <either: holder>",
        "(impeach|expel) <who: person> (as|from) [the (office|post) of] <office: office>",
        "expel the holder of [the office of] <office: office>",
    },
    by = "player",
    dependent = { { method = "consent", n = 2 } },
    act = function(_, said)
        if said.either then
            said[if is(said.either, "office") then "office" else "who"] = said.either
        end
        local held = {}
        for _, office in if said.office then { said.office } else members("office") do
            if
                (said.who or office.Holder) == office.Holder
                and (said.office or office["Filled By"] ~= "Imposition")
            then
                table.insert(held, office)
            end
        end
        check(#held > 0, `{said.who} is not {if said.office then `the {said.office}` else "an officer"}`)
        if #held > 1 then
            hold(`it does not say which office: {table.concat(held :: any, " or ")}`)
        end
        local office = held[1]
        check(office["Filled By"] ~= "Imposition", `{office} is an imposed office`)
        call("offices.vacate", office)
        if not office["Selection Began"] then
            races.begin(office)
        end
    end,
}

return calling
