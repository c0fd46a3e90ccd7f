--!strict
-- Clause 6: who may do an office's acts, and deputising.

local duties = require("./duties")
local offices = require("./offices")
local vacations = require("./vacations")

-- `is_awaited` while e has said that e deputises, and has yet to say what e does.
type Deputising = {
    office: Holder,
    deputy: Holder,
    is_temporary: boolean,
    is_awaited: boolean?,
    is_used: boolean?,
}

switch { name = "Deputising", internal = true }
-- Those whose word has been taken that they hold it.
switch { name = "Presumed", of = "office", internal = true, keyed = true }

-- How much of a text is looked at for the name of a report, in bytes.
local HEADING = 400

local function all_due(office: Holder): { Due }
    local found = {}
    for _, answer in emit("due asked", {}) do
        for _, due: Due in answer do
            if due.office == office then
                table.insert(found, due)
            end
        end
    end
    return found
end

-- Whether this game has the office's own records, and so knows its acts and time limits.
local function is_kept(office: Holder): boolean
    local code = installed((office.name:lower():gsub(" ", "-")))
    return code ~= nil and not code.followed
end

local function has_given_notice(office: Holder, deputy: Holder): boolean
    for _, intent in intents(now() - 2 * WEEK) do
        local is_timely = intent.announced >= now() - 2 * WEEK and intent.announced <= now() - 2 * DAY
        local text = intent.text:lower()
        if intent.by == deputy and is_timely and text:find("deputi") then
            for word in text:gmatch("[%w-]+") do
                if
                    office.name:lower():find(`%f[%w]{word:gsub("%-", "%%-")}$`)
                    or find(word, "office") == office
                then
                    return true
                end
            end
        end
    end
    return false
end

local function check_deputy(office: Holder, deputy: Holder)
    local mail = message()
    check(mail and mail.sender == deputy, "a player deputises only acting as emself")
    local left, other = entry(office, "Left", deputy), offices.clash(office, deputy)
    check(not left or now() - left > WEEK, `{deputy} has held the office of {office} in the past 7 days`)
    check(not other, `{deputy} is the {other}, and would be Overpowered as {office} too`)
end

-- Rule 2160, items 6 to 8. `limits` are those of the duty, earliest first, or nil if the daemon cannot know them.
local function check_lateness(deputising: Deputising, limits: { Time }?)
    local office, deputy = deputising.office, deputising.deputy
    if not office.Holder then
        return
    elseif not limits then
        return say(`The daemon does not know the {office}'s time limits, and takes it that one has expired.`)
    end
    check(limits[1] < now(), `the {office} has until {date(limits[1])} to do that`)
    check(
        now() - (office["Held Since"] or 0) > WEEK,
        `{office.Holder} became the {office} within the past 7 days`
    )
    for _, limit in limits do
        local age = now() - limit
        if age >= 2 * WEEK and (age <= 4 * WEEK or deputising.is_temporary) then
            return
        end
    end
    check(
        has_given_notice(office, deputy),
        `that takes an intent to deputise, announced 2 to 14 days before`
            .. if now() - limits[1] > 4 * WEEK
                then ", unless it is temporary"
                else ", until it is 14 days late"
    )
end

local function limits_of(dues: { Due }): { Time }
    local limits = {}
    for _, due in dues do
        table.insert(limits, due.by)
    end
    table.sort(limits)
    return limits
end

local function take_office(deputising: Deputising)
    local office, deputy = deputising.office, deputising.deputy
    say(`{deputy} deputises {if deputising.is_temporary then "temporarily " else ""}for the {office}.`)
    if not deputising.is_temporary and office["Filled By"] ~= "Imposition" then
        offices.install(office, deputy)
    end
    emit("deputised", { deputy = deputy, office = office })
end

local function deputising_for(office: Holder, player: Holder): Deputising?
    local current = this().Deputising
    return if current and current.office == office and current.deputy == player then current else nil
end

local function may_exercise(name: string, player: Holder): boolean
    local office = named(name)
    return office.Holder == player
        or deputising_for(office, player) ~= nil
        or office.Delegate == player and vacations.ends(office) ~= nil
        or offices.is_unknown(office) and is(player, "player")
end

offer { name = "may_exercise", run = may_exercise }

local function exercise(name: string, player: Holder)
    local office = named(name)
    local who = if office.Holder then `who is {office.Holder}` else "and that office is vacant"
    check(may_exercise(name, player), `that is for the {office}, {who}; another player must deputise`)
    local deputising = deputising_for(office, player)
    if deputising and deputising.is_awaited then
        local limits = limits_of(all_due(office))
        check_lateness(deputising, if is_kept(office) and #limits > 0 then limits else nil)
        this().Deputising = nil
        take_office(deputising)
    elseif deputising then
        deputising.is_used = true
        this().Deputising = deputising
    elseif offices.is_unknown(office) and not entry(office, "Presumed", player) then
        set_entry(office, "Presumed", player, true)
        refer(
            `{player} acted as the {office}, whose holder the daemon does not know, so it took eir word. `
                .. `If e holds the office, run: nomicd set "{office}" Holder "{player}"`
        )
    end
end

offer { name = "exercise", rules_only = true, run = exercise }

timer {
    name = "deputising lapses",
    clause = "6",
    help = "A deputy's act must come in the message that announces it.",
    run = function()
        local unused = this().Deputising
        if unused then
            this().Deputising = nil
            refer(
                `{unused.deputy} wrote that e deputises for the {unused.office}, but the daemon saw em do no act of that office.`
            )
        end
    end,
}

local function publish(deputising: Deputising, written: string)
    local office = deputising.office
    local period = duties.period_in(office, written)
    check(duties.contents(office, period), `the {office} has no {period}ly report`)
    local limits = { duties.report_due(office.name, period, duties.report_names()[`{office}/{period}`]).by }
    while limits[#limits] < now() do
        table.insert(limits, duties.end_of(period, limits[#limits]))
    end
    local is_known = is_kept(office) or not offices.is_followed("adop")
    check_lateness(deputising, if is_known then limits else nil)
    duties.record(office, period)
    take_office(deputising)
end

-- The duties that an act has met.
local function discharged(before: { Due }, after: { Due }): { Due }
    local left, met = {}, {}
    for _, due in after do
        left[`{due.what} {due.by}`] = true
    end
    for _, due in before do
        if not left[`{due.what} {due.by}`] then
            table.insert(met, due)
        end
    end
    return met
end

offer {
    name = "act_as_deputy",
    rules_only = true,
    run = function(deputising: Deputising, text: string): boolean
        this().Deputising = deputising
        perform(text, deputising.deputy)
        local is_used = this().Deputising.is_used == true
        this().Deputising = nil
        return is_used
    end,
}

local function names_an_asset(text: string): boolean
    for word in text:gmatch("%a%a%a+") do
        if meaning(word).asset then
            return true
        end
    end
    return false
end

local function act(deputising: Deputising, deed: string, text: string)
    local office, holder = deputising.office, deputising.office.Holder
    if not is_kept(office) and not names_an_asset(deed) then
        -- Another office's act may still be one that this game follows.
        if attempt("adop.act_as_deputy", deputising, text).refusal then
            say(`The daemon does not keep the {office}'s records, and takes that act as done.`)
        end
        check_lateness(deputising, nil)
        return take_office(deputising)
    end
    local before = all_due(office)
    if not call("adop.act_as_deputy", deputising, text) then
        hold(`the daemon does not know that as an act of the {office}`)
    elseif office.Holder ~= holder then
        -- The act itself has filled the office.
        return
    end
    local met = discharged(before, all_due(office))
    if holder and is_kept(office) and #met == 0 then
        hold(`the daemon knows of no time limit by which the {office} had to do that`)
    end
    check_lateness(deputising, if is_kept(office) then limits_of(met) else nil)
    take_office(deputising)
end

-- The office whose act a text is, found by trying it.
local function office_of(text: string, deputy: Holder): Holder
    local refusal = attempt("adop.act_as_deputy", { deputy = deputy }, text).refusal or ""
    return find(refusal:match("^that is for the ([^,]+),") or "?", "office")
        or duties.office_in(text:sub(1, HEADING))
        or hold('it does not say which office; write "I deputise for the OFFICE to ..."')
end

local PUBLISHING =
    { "publish", "post", "issue", "submit", "send", "present", "release", "make", "file", "give" }

local function deputise(deputy: Holder, said: Said)
    local rest: string = said.text or said.notice or ""
    local written: string = said.deed or ""
    local deed = written:match("^(.-)[%s,]*temporarily$") or written
    local opening, heading = rest:sub(1, HEADING), deed:match("^[^:{\n]*") or ""
    local text = `I {deed}{if said.text then `: \{{rest}}` else `.\n\n{rest}`}`
    local office = said.office or office_of(text, deputy)
    local deputising: Deputising = {
        office = office,
        deputy = deputy,
        is_temporary = said.briefly ~= nil or deed ~= written or opening
            :lower()
            :find("^[^\n]*deputi%a+ is temporary") ~= nil,
    }
    check(office.Holder ~= deputy, `{deputy} is the {office}, and can just do it`)
    check_deputy(office, deputy)
    local verb, object = heading:lower():match("^(%a*)%s*(.-)%W*$")
    local is_publishing = table.find(PUBLISHING, verb or "") ~= nil and not heading:find("proposal")
    local is_vague = (is_publishing or verb == "do" or verb == "")
        and table.find({ "", "so", "this", "following", "the following", "the below" }, object or "")
            ~= nil
    if is_vague and heading ~= deed then
        rest = deed:sub(#heading + 1):gsub("^[%s:{]*", ""):gsub("[%s}]*$", "")
        opening = rest:sub(1, HEADING)
    end
    if is_publishing and duties.names_a_report(heading) or heading:lower():find("^publish.* pool") then
        publish(deputising, heading)
    elseif not is_vague then
        act(deputising, deed, text)
    elseif rest:find("^%s*I ") then
        act(deputising, rest, rest)
    elseif duties.names_a_report(opening) then
        publish(deputising, opening)
    else
        deputising.is_awaited = true
        this().Deputising = deputising
        schedule("deputising lapses", now() + 1)
        say(`{deputy} deputises in eir next act for the {office}, if it is in this message.`)
    end
end

words { name = "briefly", values = { "temporarily" } }

local BRIEFLY = "[<briefly: briefly>]"
local DEPUTISE = `(deputise|deputize) {BRIEFLY} [for|as] {offices.ONE} {BRIEFLY}`

action {
    name = "deputise",
    clause = "6",
    help = "Do a duty of an office that is vacant or late. You take the office, unless you deputise temporarily.",
    example = "I deputise temporarily for the Notary to publish eir monthly report.",
    says = {
        `{DEPUTISE} [in order] to <deed: words>`,
        `{DEPUTISE} [to do the following|as follows] [<text: text>]`,
        `(deputise|deputize) {BRIEFLY} to <deed: words>`,
    },
    by = "player",
    tags = { "notice" },
    -- The notice is how an intent to deputise is announced.
    dependent = { { method = "announcement" }, { method = "notice" } },
    act = deputise,
}

return {}
