import { SITE_FOLDER } from '../documents/documents.js'

/** By this, an export knows an `index.html` that it may replace. */
export const GENERATOR = '<meta name="generator" content="Collab Blocks">'

/**
 * The second line of defence, behind a renderer that makes no markup from a teammate's text: only our own script runs,
 * and nothing is loaded from elsewhere. Browsers differ on whether `'self'` covers a page's neighbours on disk.
 */
export function contentPolicy(isLive: boolean): string {
  const own = isLive ? "'self'" : "'self' file:"
  return [
    "default-src 'none'",
    `script-src ${own}`,
    `style-src ${own}`,
    'font-src data:',
    'img-src data:',
    `connect-src ${isLive ? "'self'" : "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ')
}

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 22 22" fill="#5b5bd6"><rect width="10" height="10" rx="3"/><rect x="12" y="12" width="10" height="10" rx="3"/><g opacity=".45"><rect x="12" width="10" height="10" rx="3"/><rect y="12" width="10" height="10" rx="3"/></g></svg>`

/** The page's own files, by their `/`-separated path. They hold nothing of any root. */
export async function siteFiles(isLive: boolean): Promise<Map<string, string>> {
  const { default: assets } = await import('@collab-blocks/viewer/internal/page-assets.js')
  const page = `<!doctype html>
<html lang="en" data-mode="${isLive ? 'live' : 'export'}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${contentPolicy(isLive)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
${GENERATOR}
<title>Collab Blocks</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<link rel="stylesheet" href="${SITE_FOLDER}/page.css">
<script defer src="${SITE_FOLDER}/page.js"></script>
</head>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
`
  const files = Object.entries(assets).map(([name, text]) => [`${SITE_FOLDER}/${name}`, text] as const)
  return new Map([['index.html', page], ...files])
}
