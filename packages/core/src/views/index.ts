export { indexView, metaView } from './json-views.js'
export { noteViews, planNotes } from './note-plan.js'
export { finalView, patternsView, summaryText, summaryView } from './summary-views.js'
export { planViews, type View, type ViewPlan } from './view-plan.js'
