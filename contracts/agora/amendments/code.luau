--!strict
-- Clauses 5 to 7: staging code, and putting it in force.

local instrument = require("./instrument")

-- How many of a digest's hex digits name its code.
local NAME_DIGITS = 12

setting {
    name = "Code Power",
    type = "decimal",
    default = 3,
    min = 1,
    secured = 3,
    help = "The power that a proposal needs to give code the rules' authority, with which it can do anything.",
}

class { name = "code", called = { "staged code", "code", "digest" } }
switch { name = "Digest", of = "code", type = "text", secured = 3 }
switch { name = "Contract", of = "code", type = "text", secured = 3 }
switch { name = "Stager", of = "code", type = "person", secured = 3 }
switch { name = "Staging", of = "code", internal = true }

local function remember(staged: Staged, stager: Holder?)
    local name = `Code {string.sub(staged.digest, 1, NAME_DIGITS)}`
    local code = find(name, "code") or create("code", name)
    if code.Digest == nil then
        alias(code, `Code {staged.digest}`)
    end
    check(
        (code.Digest or staged.digest) == staged.digest,
        `other code is already called {name}; change any byte`
    )
    code.Digest, code.Contract, code.Stager, code.Staging = staged.digest, staged.title, stager, staged
    mention(code)
    local plays = if staged.plays == 1 then "its play" else `its {staged.plays} plays`
    say(`{name} is staged for {staged.title}, and passes {plays}.`)
    local has_parties = is(find(staged.title), "contract")
    if has_parties and not staged.needs_authority then
        say(`A party can intend "to amend {staged.title} by adopting {name}", or a proposal can do so.`)
    elseif has_parties or staged.base then
        say(`A proposal can adopt it, with the clause "Amend {staged.title} by adopting {name}."`)
    else
        say(`A proposal can install it, with the clause "Install {name}."`)
    end
    if staged.needs_authority then
        local power = this()["Code Power"]
        say(
            `That takes an AI of {power}, since it fails without the rules' authority: {staged.needs_authority}`
        )
    end
end

action {
    name = "stage code",
    clause = "5",
    help = "Attach new or changed files of a contract, and have them checked and named. Nothing changes yet.",
    example = "I stage the attached code for The Grid.",
    says = {
        "stage [the|this|these|my] [attached|new] (code|file|files|attachment|attachments)"
            .. " (for|as) [[the|a] [new] contract [called|named]] <contract: name>",
    },
    tags = { "stages code" },
    by = "citizen",
    forum = "any",
    act = function(player)
        remember(attached_code(), player)
    end,
}

on {
    name = "the officer's code",
    event = "staged",
    run = function(staged): boolean
        remember(staged, nil)
        return true
    end,
}

local function is_sovereign(by: Holder): boolean
    return is(by, "proposal") and by.Power >= this()["Code Power"]
end

local function check_power(proposal: Holder, deed: string)
    check(
        is_sovereign(proposal),
        `{deed} takes power {this()["Code Power"]}, and {proposal} has only {proposal.Power}`
    )
end

local function adopt(by: Holder, said: Said)
    local staged: Staged = said.code.Staging
    local running, is_proposal = installed(staged.id), is(by, "proposal")
    local target = find(staged.title)
    check((said.contract or target) == target, `that code is for {staged.title}, not {said.contract}`)
    check(is_proposal or by == target, `that code is for {staged.title}, not {by}`)
    check(
        is_proposal or not staged.needs_authority,
        "that code needs the rules' authority, so only a proposal can adopt it"
    )
    check(not running or running.digest ~= staged.digest, `{staged.title} already runs that code`)
    -- Otherwise it would undo a change that nobody was shown.
    check(
        (running and running.digest) == staged.base,
        `{staged.title} has changed since that was staged; stage it again`
    )
    if staged.needs_authority then
        check_power(by, "adopting code that needs the rules' authority")
    elseif running and not is(target, "contract") then
        check_power(by, "replacing a part of the rules")
    end
    local authority = is_sovereign(by)
    install(staged.digest, authority, if is_proposal and not target then by.Author else nil)
    local reach = if authority then "with the rules' authority" else "for its parties alone"
    say(`{staged.title} now runs {said.code}, {reach}.`)
    if target and is(target, "contract") then
        target.Text = staged.text or target.Text
        instrument.amended(by, target)
    end
end

instruction {
    name = "adopt code",
    clause = "6",
    help = "Put staged code in force, in a new contract or in place of a contract's own.",
    example = "Amend The Grid by adopting Code 0123456789ab.",
    says = {
        "(amend|modify) <contract: holder> (by (adopting|installing|applying|running)|to (run|use|adopt)) <code: code>",
        "(amend|modify) <contract: holder> by (replacing|changing|setting|upgrading) its code (with|to) <code: code>",
        "(replace|change|upgrade) (the code of <contract: holder>|<contract: holder>'s code) (with|to) <code: code>",
        "(install|adopt) [the [new] contract [in|from]] <code: code>",
    },
    act = adopt,
}

instruction {
    name = "remove",
    clause = "7",
    help = "End a contract, with its code and all that it keeps.",
    example = "Remove the contract The Grid.",
    says = { "(remove|uninstall|terminate|dissolve|end) [the contract [called|named]] <contract: holder>" },
    by = "proposal",
    act = function(proposal, said)
        local target, code = said.contract, installed(said.contract)
        if code and not code.from_text then
            if not is(target, "contract") then
                check_power(proposal, "removing a part of the rules")
            end
            uninstall(target)
        elseif not is(target, "contract") then
            hold(`{target} is not a contract`)
        end
        if is(target, "contract") then
            call("contests.terminate", target)
        end
        say(`{proposal} removes {target}.`)
    end,
}

on {
    name = "notice of a proposal",
    event = "proposal submitted",
    run = function(submitted)
        local shown = {}
        for word in string.gmatch(submitted.proposal.Text, "%w+") do
            local code = if #word >= NAME_DIGITS then find(word, "code") else nil
            if code and not table.find(shown, code) then
                table.insert(shown, code)
                announce(
                    `{code}, in {submitted.proposal}`,
                    `{submitted.proposal} names {code}, which would make these changes to {code.Contract}.\n\n`
                        .. code_difference(code.Digest)
                )
            end
        end
    end,
}

return {}
