/** The name under which a transport keeps the local side of a conflict. `tag` tells several copies apart. */
export function conflictCopyPath(path: string, tag: string): string {
  return path.replace(/(\.[^./]*)?$/, (extension) => ` (conflicted copy ${tag})${extension}`)
}
