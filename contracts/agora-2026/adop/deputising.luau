--!strict
-- Clause 6: "I deputise for the Notary to ...".

local deputies = require("./deputies")
local duties = require("./duties")
local offices = require("./offices")

-- How much of a text is looked at for the name of a report, in bytes.
local HEADING = 400

local function publish(deputising: any, written: string)
    local office = deputising.office
    local period = duties.period_in(office, written)
    check(duties.contents(office, period), `the {office} has no {period}ly report`)
    local limits = { duties.report_due(office.name, period, duties.report_names()[`{office}/{period}`]).by }
    while limits[#limits] < now() do
        table.insert(limits, duties.end_of(period, limits[#limits]))
    end
    local is_known = deputies.is_kept(office) or not offices.is_followed("adop")
    deputies.check_lateness(deputising, if is_known then limits else nil)
    duties.record(office, period)
    deputies.take_office(deputising)
end

offer {
    name = "act_as_deputy",
    rules_only = true,
    run = function(deputising: any, text: string): boolean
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

local function act(deputising: any, deed: string, text: string)
    local office = deputising.office
    local before = deputies.all_due(office)
    local is_official
    if deputies.is_kept(office) or names_an_asset(deed) then
        is_official = call("adop.act_as_deputy", deputising, text)
    else
        -- Another office's act may still be one that this game follows.
        local tried = attempt("adop.act_as_deputy", deputising, text)
        is_official = tried.value or tried.refusal
        if tried.refusal then
            say(`The daemon does not keep the {office}'s records, and takes that act as done.`)
        end
    end
    if not is_official then
        hold(`the daemon does not know that as an act of the {office}`)
    end
    deputies.conclude(deputising, deputies.limits_of(deputies.discharged(before, deputies.all_due(office))))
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

-- The reader passes over an adverb before the verb, so the word is looked for in what the deputy wrote.
local function is_temporary(deputy: Holder, said: Said, opening: string): boolean
    local written = deputies.sentence():match("^[^:{]*") or ""
    for _, intent in if said.announced then intents(said.announced :: any) else {} do
        written ..= if intent.by == deputy and intent.announced == said.announced
            then intent.text:lower()
            else ""
    end
    return written:find("temporar") ~= nil or opening:lower():find("^[^\n]*deputi%a+ is temporary") ~= nil
end

local function deputise(deputy: Holder, said: Said)
    local rest: string = said.text or said.notice or ""
    local deed: string = (said.deed or ""):gsub("[%s,]*temporarily$", "")
    local opening, heading = rest:sub(1, HEADING), deed:match("^[^:{\n]*") or ""
    local text = `I {deed}{if said.text then `: \{{rest}}` else `.\n\n{rest}`}`
    local office = said.office or office_of(text, deputy)
    local deputising: any = {
        office = office,
        deputy = deputy,
        holder = office.Holder,
        is_temporary = is_temporary(deputy, said, opening),
    }
    check(office.Holder ~= deputy, `{deputy} is the {office}, and can just do it`)
    deputies.check_able(office, deputy)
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

local DEPUTISE =
    `(deputise|deputize) [temporarily] [for|as] [the vacant [office of]] {offices.ONE} [temporarily]`

action {
    name = "deputise",
    clause = "6",
    help = "Do a duty of an office that is vacant or late. You take the office, unless you deputise temporarily.",
    example = "I deputise temporarily for the Notary to publish eir monthly report.",
    says = {
        `{DEPUTISE} [in order] to <deed: words>`,
        `{DEPUTISE} [to do the following|as follows] [<text: text>]`,
        `(deputise|deputize) [temporarily] to <deed: words>`,
    },
    by = "player",
    tags = { "notice" },
    -- The notice is how an intent to deputise is announced.
    dependent = { { method = "announcement" }, { method = "notice" } },
    act = deputise,
}

return {}
