// What a model is told ahead of the material. Each rule gives its reason, so that it carries over to cases that
// nobody foresaw. The examples are from an unrelated field, so that none of their words can pass for a finding.

const HOW_TO_TELL_IT = `How to tell it
- Credit people by name, for what they proposed, objected to, found or decided. Everyone in "People to name" must
  appear. In a block, its saver speaks as a person and Claude as their assistant: an idea of Claude's is "Claude, with
  bo", and it is a decision only if a person took it.
- Where people disagreed, give each side's best reason in terms that they would accept, then what settled it. If
  nothing did, say so. Silence is not agreement.
- Keep apart what is proven and what is assumed. "Measured", "tested" and "confirmed" need evidence in the material.
  Anything else is believed, estimated or untested, and you say by whom.
- Keep the specifics that someone would search for or act on: figures with their units, names of files, products and
  errors. Quote a few words where the wording mattered.
- Add nothing. Where the material gives no reason, write "no reason recorded". Never guess at redacted text.
- Leave out greetings, the mechanics of the conversation, and praise. Write plainly, in the team's language, under
  the English headings below.`

const CARRYING_ON = `The summary so far
- Your text replaces it, and the blocks behind it are not handed out again. Carry over every person's part, dead end,
  decision and reason. Make room by tightening the wording of old phases.
- Keep each phase's number, since other sessions link to it, and its "from". New blocks extend the last phase or start
  the next. A block that arrived late belongs in the phase of its date, and one that is told already is told once.
- When new blocks overturn something, keep both: what was thought, and what changed it.`

const MERGING = `- There is more than one, written side by side or edited by hand. Merge them into one story, and keep what only one
  of them says. Where they contradict each other and no block settles it, give both readings.`

const LINKING = `Links
- Link to the prior session only where this one builds on it or overturns it: one to three links, each inside a
  sentence that makes sense without following it. Do not retell that session. Use the links listed with its summary.`

const CURRENT_STATE = `## Current state
Where the work stands, what is in progress and with whom, and the next step if anyone named one. It is shown alone as
this session's preview, so open with the conclusion.`

const FINAL_STATE = `## Final state
Whether the goal was met, what came of it and where that can be found, and what was left undone or unproven. It is
shown alone as this session's preview, so open with the outcome.`

export interface SummaryBriefing {
  isFinal: boolean
  /** How many summaries the material holds. */
  summaries: number
  hasPrior: boolean
}

export function summaryGuide({ isFinal, summaries, hasPrior }: SummaryBriefing): string {
  const purpose = `Write the ${isFinal ? 'final summary' : 'summary'} of this session.

Its reader joins in six months, was not there, and will read this in place of the conversations. They need to know
why things are as they are: who proposed what, what was tried and dropped, and how sure anyone is. Tell the journey,
and not only where it ended.`

  const sections = `Write markdown with these sections, in this order. Where there is nothing to tell, write "None."

## Starting point
The problem, why it came up, and what people knew or took for granted at the outset.

## Phase 1 — <what happened> (from <id of its first block>)
One section for each phase. A new phase starts when the direction changes, and not with each day, block or speaker;
a short session has one. Name it for what happened: "Night ferries fail the cost test", not "Discussion". Give each
person who moved it on a short paragraph that opens with their name in bold. The first two sentences serve as its
preview, so put the turning point there.

## Dead ends & pivots
A bullet for each idea that was dropped, also one dropped in passing: what it was, whose it was, why it failed, and
what took its place. The reason matters most, since it tells the reader whether to try again.

## Key discoveries
A bullet for each thing learned. Start it with "Proven:" and give the evidence, or with "Assumed:" and say what would
test it.

${isFinal ? FINAL_STATE : CURRENT_STATE}

## Decisions
A bullet for each decision that stands: what, who took it, and why. Name a superseded one only as what it replaced.

Code adds the contributors, the open questions, and each phase's dates and block count, so leave those out. Take only
the room that the story needs: a few hundred words for a short session, and at most about 1,500.`

  const earlier = summaries > 1 ? `${CARRYING_ON}\n${MERGING}` : summaries === 1 && CARRYING_ON
  return [purpose, HOW_TO_TELL_IT, earlier, hasPrior && LINKING, sections].filter(Boolean).join('\n\n')
}

const PATTERNS_SO_FAR = `The patterns so far
- Your text replaces them. Keep each one that still holds, with its links, and add the new sessions that bear it out.
  Where a later session contradicts one, say so, and do not just drop it. If there are several texts, merge them.`

export function patternsGuide({ hasPatterns }: { hasPatterns: boolean }): string {
  const purpose = `Write the patterns of this workspace: what shows only when its closed sessions are read side by side. The reader is
about to start the next session, and wants to know what to reuse, what not to try again, and what will hold them up.

How to find them
- A pattern is the same thing, for the same reason, in two or more sessions. One session is an anecdote, and a
  session that merely cites another is not a second case.
- The candidates were found by matching words. Check each against the summaries, drop coincidences, and look for what
  matching misses: the same idea in other words.
- Be specific enough to act on: "Timetables built on summer demand were redone each winter", not "Planning is hard".
- Credit people by name. Describe what a blocker is waiting for, and pass no judgement on the person.
- Keep apart what is proven and what is assumed, and add nothing that the material does not hold. A few real patterns
  are worth more than full sections.`

  const sections = `Write markdown with these sections, in this order, in the team's language under the English headings. A section is
a list with one bullet for each pattern and no other text, or else "None." A bullet has the pattern in bold, what
happened in each session, and what follows for the next. It must link to at least two different closed sessions, or
the text is refused. Use the links listed with each session, to the phase where there is one.

## Recurring themes
Concerns and trade-offs that keep coming back, and how the team's view of them has moved.

## Repeated dead ends
What was tried more than once, why it failed each time, and what would have to change for it to work.

## Chronic blockers
What held up more than one session, on whom or what it waits, and whether it is still open.

## Validated patterns
What worked more than once, with the evidence. Being chosen twice is not evidence.

## Cross-contributor insights
Where one person's finding answers, extends or contradicts another's in a different session.

Stay under about 1,000 words.`
  return [purpose, hasPatterns && PATTERNS_SO_FAR, sections].filter(Boolean).join('\n\n')
}
