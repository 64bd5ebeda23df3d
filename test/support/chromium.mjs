import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']

export function launchChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const executablePath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  if (!executablePath) throw new Error(`None of ${NAMES.join(', ')} is on PATH.`)
  return chromium.launch({ executablePath })
}
