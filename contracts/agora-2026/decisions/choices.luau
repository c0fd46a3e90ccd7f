--!strict
-- Turns what a voter said into the ballot that is kept. It holds a condition that could not be settled later.

local lists = require("lib/lists")
local settling = require("./settling")
local types = require("./types")

type Ballot = types.Ballot

local OUTCOMES = { adopted = "ADOPTED", unadopted = "ADOPTED", rejected = "REJECTED" }

local PRONOUNS = { "e", "he", "she", "they" }

local choices = {}

function choices.option_called(written: string, matter: Holder): string?
    local person = find(written, "person")
    local by_one_name: { string } = {}
    for _, option in matter.Terms.options do
        if option:lower() == written:lower() or person and option == person.name then
            return option
        elseif not person and table.find(option:lower():split(" "), written:lower()) then
            table.insert(by_one_name, option :: string)
        end
    end
    return if #by_one_name == 1 then by_one_name[1] else nil
end

-- Whether a decision has the kind of option that was voted.
function choices.suits(said: Said, matter: Holder): boolean
    local option: string = said.option or said["then"].option
    if option == "PRESENT" or option:match("^ENDORSE") or option:match("^DENOUNCE") then
        return true
    end
    local is_ranked = option:match("^%[") or option == "myself"
    return if is_ranked
        then matter.Terms.method == "instant runoff"
        else choices.option_called(option, matter) ~= nil
end

local function person_called(written: string, voter: Holder): Holder
    local person = if written == "myself" or written == "me" then voter else find(written, "person")
    return if person and is(person, "person") then person else hold(`nobody is called "{written}"`)
end

-- A person is kept by name, and a role as words.
local function naming(written: string, matter: Holder, voter: Holder, kept: any): any
    local person = find(written, "person")
    if not is(person, "person") and settling.person_in(written, matter) ~= nil then
        kept.role = written
    else
        kept.voter = person_called(written, voter)
    end
    return kept
end

-- `met` is the ballot that it leads to, to which "if e does" refers.
local function test_of(said: any, matter: Holder, voter: Holder, met: Ballot): any
    if said.joined then
        local first = test_of(said.first, matter, voter, met)
        local second = test_of(said.second, matter, voter, met)
        return {
            joined = said.joined,
            first = first,
            second = second,
            said = `{first.said} {said.joined} {second.said}`,
        }
    elseif said.outcome then
        local other = find(`Proposal {said.number}`)
        if not is(other, "decision") or (said.noun or "Proposal") ~= "Proposal" then
            hold(
                `its condition is about {said.noun or "Proposal"} {said.number}, on which the daemon knows of no referendum`
            )
        end
        local is_denied, outcome = said.outcome == "unadopted", OUTCOMES[said.outcome]
        local words = `{other} is {if is_denied then "not " else ""}{outcome}`
        return { matter = other, outcome = outcome, is_denied = is_denied, said = words }
    elseif said.words then
        if holds(said.words :: any, voter) == nil then
            hold(
                `the daemon cannot settle "{said.words}"; when voting closes, restate it as what it comes to`
            )
        end
        return { words = said.words, said = said.words }
    elseif said.same and not met.option then
        hold(`it is not clear what {said.voter} is to do`)
    end
    local option, is_denied = if said.same then met.option else said.option, said["not"] ~= nil
    local followed: any = met.voter or met.role
    local written = said.voter :: string
    local who: string = if followed and table.find(PRONOUNS, written:lower()) then followed else written
    local words = `{who} {if is_denied then "does not vote" else "votes"}{if option then ` {option}` else ""}`
    return naming(who, matter, voter, { option = option, is_denied = is_denied, said = words })
end

local function ranking_of(written: string, matter: Holder, voter: Holder): Ballot
    check(matter.Terms.method == "instant runoff", `a ballot on {matter} is one option, not a list`)
    local ballot: Ballot = { ranking = {} }
    for _, item in written:sub(2, -2):split(", ") do
        local endorsed = item:match("^[Ee][Nn][Dd][Oo][Rr][Ss][Ee] (.+)")
        if endorsed then
            ballot.endorses = ballot.endorses or {}
            ballot.endorses[item] = person_called(endorsed, voter)
        end
        table.insert(
            ballot.ranking,
            if endorsed then item else person_called(choices.option_called(item, matter) or item, voter).name
        )
    end
    return ballot
end

function choices.ballot(said: any, matter: Holder, voter: Holder): Ballot
    if said["then"] then
        local met = choices.ballot(said["then"], matter, voter)
        local test = test_of(said.when or said.unless, matter, voter, met)
        local unmet = if said["else"]
            then choices.ballot(said["else"], matter, voter)
            else { option = "PRESENT" }
        return {
            when = test,
            ["then"] = if said.when then met else unmet,
            ["else"] = if said.when then unmet else met,
        }
    end
    local written: string = said.option
    local option = if written == "myself" then voter.name else written
    local how, role = option:match("^(%u+) (.+)")
    if option == "ENDORSE" or option == "DENOUNCE" then
        how, role = option, said.voter
    end
    if how == "ENDORSE" or how == "DENOUNCE" then
        check(
            how == "ENDORSE" or matter.Terms.method == "AI-majority",
            `a ballot on {matter} has no opposite`
        )
        return naming(role :: string, matter, voter, { how = how })
    elseif option:match("^%[") then
        return ranking_of(option, matter, voter)
    end
    local known = if option == "PRESENT" then option else choices.option_called(option, matter)
    check(
        known,
        `the options on {matter} are {lists.listed(matter.Terms.options)}, or PRESENT, and not {option}`
    )
    return { option = known }
end

return choices
