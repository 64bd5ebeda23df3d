import { Moon, Sun } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'

const KEY = 'collab-theme'

/** A browser may deny storage, above all to a page on disk. The choice then lasts until the page is closed. */
function stored(use: (storage: Storage) => string | null | undefined): string | undefined {
  try {
    return use(localStorage) ?? undefined
  } catch {
    return undefined
  }
}

/** With no choice made, the styles follow the system. */
export function applyTheme(theme = stored((storage) => storage.getItem(KEY))): void {
  if (theme) document.documentElement.dataset.theme = theme
}

function isDarkNow(): boolean {
  const { theme } = document.documentElement.dataset
  return theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
}

export function ThemeButton(): VNode {
  const [isDark, setDark] = useState(isDarkNow)
  function flip(): void {
    const theme = isDarkNow() ? 'light' : 'dark'
    stored((storage) => void storage.setItem(KEY, theme))
    applyTheme(theme)
    setDark(theme === 'dark')
  }
  const label = `Switch to the ${isDark ? 'light' : 'dark'} theme`
  return (
    <button type="button" class="button icon" aria-label={label} title={label} onClick={flip}>
      {isDark ? <Sun /> : <Moon />}
    </button>
  )
}
