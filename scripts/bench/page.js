export async function pageTimings() {}
