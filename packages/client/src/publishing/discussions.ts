import { CollabError } from '@collab-blocks/core'
import * as z from 'zod/mini'
import type { GitHubApi } from './github-api.js'
import type { RepositoryName } from './repository.js'

const Named = z.object({ id: z.string(), name: z.string() })
const Repository = z.object({
  id: z.string(),
  nameWithOwner: z.string(),
  url: z.string(),
  visibility: z.pipe(z.string().check(z.toLowerCase()), z.enum(['public', 'private', 'internal'])),
  isArchived: z.boolean(),
  hasDiscussionsEnabled: z.boolean(),
})
const Categories = z.object({
  nodes: z.array(Named),
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.nullable(z.string()) }),
})
const Posted = z.object({ id: z.string(), url: z.url({ protocol: /^https?$/ }) })
const Discussion = z.extend(Posted, {
  title: z.string(),
  body: z.string(),
  viewerCanUpdate: z.boolean(),
  category: Named,
  repository: z.object({ id: z.string() }),
})
const Listed = z.object({ id: z.string(), title: z.string(), viewerDidAuthor: z.boolean() })

export type Category = z.infer<typeof Named>
export type Repository = z.infer<typeof Repository>
export type Discussion = z.infer<typeof Discussion>
export type Posted = z.infer<typeof Posted>

export async function readRepository(api: GitHubApi, { owner, name }: RepositoryName): Promise<Repository> {
  const query = `query ($owner: String!, $name: String!) {
    repository(owner: $owner, name: $name) { id nameWithOwner url visibility isArchived hasDiscussionsEnabled }
  }`
  return (await api(query, { owner, name }, z.object({ repository: Repository }))).repository
}

export async function listCategories(api: GitHubApi, { id }: Repository): Promise<Category[]> {
  const query = `query ($id: ID!, $after: String) {
    node(id: $id) { ... on Repository {
      discussionCategories(first: 100, after: $after) { nodes { id name } pageInfo { hasNextPage endCursor } }
    } }
  }`
  const answer = z.object({ node: z.object({ discussionCategories: Categories }) })
  const categories: Category[] = []
  let after: string | null = null
  do {
    const page: z.infer<typeof Categories> = (await api(query, { id, after }, answer)).node
      .discussionCategories
    categories.push(...page.nodes)
    after = page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null
  } while (after !== null)
  return categories
}

/** Undefined if it was deleted, or if the id is not a discussion's. */
export async function readDiscussion(api: GitHubApi, id: string): Promise<Discussion | undefined> {
  const query = `query ($id: ID!) {
    node(id: $id) { ... on Discussion { id url title body viewerCanUpdate category { id name } repository { id } } }
  }`
  try {
    const { node } = await api(
      query,
      { id },
      z.object({ node: z.union([Discussion, z.strictObject({}), z.null()]) }),
    )
    return Discussion.safeParse(node).data
  } catch (error) {
    if (error instanceof CollabError && error.code === 'not-found') return undefined
    throw error
  }
}

/** The ids of the token's own posts with this title, among the repository's newest hundred. */
export async function findOwnPosts(api: GitHubApi, { id }: Repository, title: string): Promise<string[]> {
  const query = `query ($id: ID!) {
    node(id: $id) { ... on Repository {
      discussions(first: 100, orderBy: { field: CREATED_AT, direction: DESC }) { nodes { id title viewerDidAuthor } }
    } }
  }`
  const answer = z.object({ node: z.object({ discussions: z.object({ nodes: z.array(Listed) }) }) })
  const { nodes } = (await api(query, { id }, answer)).node.discussions
  return nodes.filter((post) => post.viewerDidAuthor && post.title === title).map((post) => post.id)
}

const Mutated = z.object({ result: z.object({ discussion: Posted }) })

export async function createDiscussion(
  api: GitHubApi,
  input: { repositoryId: string; categoryId: string; title: string; body: string },
): Promise<Posted> {
  const mutation = `mutation ($input: CreateDiscussionInput!) {
    result: createDiscussion(input: $input) { discussion { id url } }
  }`
  return (await api(mutation, { input }, Mutated)).result.discussion
}

export async function updateDiscussion(
  api: GitHubApi,
  input: { discussionId: string; title: string; body: string },
): Promise<Posted> {
  const mutation = `mutation ($input: UpdateDiscussionInput!) {
    result: updateDiscussion(input: $input) { discussion { id url } }
  }`
  return (await api(mutation, { input }, Mutated)).result.discussion
}
